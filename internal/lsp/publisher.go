package lsp

import (
	"context"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// publisher keeps the editor's diagnostics equal to those of the open documents' outcomes.
type publisher struct {
	client protocol.Client
	editor editor
	pages  *pages
	sent   map[uri.URI]publication
}

// publication is all the diagnostics of one file.
type publication struct {
	params protocol.PublishDiagnosticsParams
	// outcome is that of an open document. Each new one is published, even with the same diagnostics.
	outcome *outcome
}

func (p *publisher) publish(ctx context.Context, documents []document) {
	wanted := p.collect(documents)
	for _, d := range documents {
		// What was sent for an older version stays, and the editor moves it with the text.
		if before, sent := p.sent[d.uri]; d.stale && sent {
			wanted[d.uri] = before
		} else if d.stale {
			delete(wanted, d.uri)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(p.sent)) {
		if _, stays := wanted[file]; !stays {
			p.send(ctx, protocol.PublishDiagnosticsParams{URI: file, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	for _, file := range slices.Sorted(maps.Keys(wanted)) {
		before, now := p.sent[file], wanted[file]
		if before.outcome != now.outcome || string(encode(&before.params)) != string(encode(&now.params)) {
			p.send(ctx, now.params)
		}
	}
	p.sent = wanted
}

func (p *publisher) send(ctx context.Context, params protocol.PublishDiagnosticsParams) {
	_ = p.client.PublishDiagnostics(ctx, &params) // a broken connection ends Serve
}

// collect gives each open document that was analysed its own outcome's findings. Any other file,
// open or not, has those of all outcomes.
func (p *publisher) collect(documents []document) map[uri.URI]publication {
	text := newSnapshot(buffersOf(documents), p.editor.unit)
	words := wording{text, p.editor, p.pages}
	diagnostics := diagnosticSet{}
	own := map[uri.URI]*outcome{}
	var shown []*outcome
	for _, d := range documents {
		if d.last == nil {
			continue
		}
		if d.last.covers(d.buffer) {
			own[d.uri] = d.last
		}
		shown = append(shown, d.shown())
		for _, diagnostic := range words.notices(d) {
			diagnostics.add(d.uri, diagnostic)
		}
		for _, notice := range d.last.notices {
			if _, open := text.buffer(notice.Span.File); !open && d.last.standsAlone(notice) {
				diagnostics.add(uri.File(notice.Span.File), words.remark(notice, d.last))
			}
		}
	}
	for _, o := range shown {
		for _, f := range newFollower(o.text, text).findings(o.findings) {
			if file := text.uri(f.Span.File); own[file] == nil || own[file] == o {
				diagnostics.add(file, words.finding(f, o))
			}
		}
	}

	wanted := map[uri.URI]publication{}
	for file := range diagnostics {
		wanted[file] = publication{params: protocol.PublishDiagnosticsParams{URI: file, Diagnostics: diagnostics.of(file)}}
	}
	for _, d := range documents {
		wanted[d.uri] = publication{
			params:  protocol.PublishDiagnosticsParams{URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: diagnostics.of(d.uri)},
			outcome: d.last,
		}
	}
	return wanted
}
