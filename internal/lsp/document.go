package lsp

import (
	"slices"
	"time"

	"omplint/internal/finding"
	"omplint/internal/report"
)

// noticeable is how long a whole program must take for previews to be worth making.
const noticeable = 50 * time.Millisecond

// document is an open buffer with what is known about it.
//
// Where its whole program is slow to analyse, a change first gets a preview: the findings of the
// file alone, with the earlier ones that took the rest of the program to find.
type document struct {
	buffer
	// stale says that something has changed since last was made.
	stale bool
	// last is the latest outcome, lastGood the latest that covered the document, and lastWhole the
	// latest of those that is no preview.
	last, lastGood, lastWhole *outcome
	// slow says that the whole program takes long enough to call for previews.
	slow bool
}

// shown is the outcome whose findings the editor shows. While code is half typed, those from
// before stay, next to a diagnostic that says so.
func (d *document) shown() *outcome {
	if d.lastGood != nil && (d.last.failed() || d.last.failedIn(d.buffer)) {
		return d.lastGood
	}
	return d.last
}

// A scope is how much a job analyses.
type scope uint8

const (
	wholeProgram scope = iota
	// wholeIfQuick gives way to a preview after previewAfter.
	wholeIfQuick
	fileAlone
)

func (d *document) nextScope() scope {
	switch {
	case !d.stale, d.lastWhole != nil && d.lastWhole.sources == 1:
		return wholeProgram
	case d.slow:
		return fileAlone
	}
	return wholeIfQuick
}

// accept makes a new outcome the document's last.
func (d *document) accept(o *outcome, took time.Duration) {
	switch {
	case !o.covers(d.buffer):
	case o.preview:
		if d.lastGood != nil {
			o.distant = newFollower(d.lastGood.text, o.text).findings(d.lastGood.distant)
			o.findings = append(o.findings, o.distant...)
		}
		if d.lastWhole != nil {
			o.notices = append(o.notices, d.noticesOfProgram()...)
		}
		d.lastGood = o
	default:
		// What took another file to find would otherwise come and go as that file is typed.
		if d.lastWhole != nil && o.differsOnlyInHalfTypedCode(d.lastWhole) {
			o.findings = append(o.findings, without(newFollower(d.lastWhole.text, o.text).findings(d.lastWhole.findings), o.findings)...)
		}
		o.distant = o.findings
		if !d.stale {
			o.distant = without(o.findings, without(d.last.findings, d.last.distant))
		}
		// Only an edit shows what the next will cost: a first run parses everything, and a run
		// after a save finds its result in the cache.
		if d.lastWhole != nil {
			if before, _ := d.lastWhole.text.buffer(d.path); before.version != d.version {
				d.slow = took > noticeable
			}
		}
		d.lastGood, d.lastWhole = o, o
	}
	d.stale, d.last = false, o
}

// noticesOfProgram returns the earlier notices that a preview cannot give: those that are not about a
// line of the document.
func (d *document) noticesOfProgram() []report.Notice {
	return slices.DeleteFunc(slices.Clone(d.lastWhole.notices), func(n report.Notice) bool { return n.Span.IsValid() && d.is(n.Span.File) })
}

// without takes one of all away for each of some.
func without(all, some []finding.Finding) []finding.Finding {
	rest := slices.Clone(all)
	for _, f := range some {
		if i := slices.IndexFunc(rest, func(g finding.Finding) bool { return f.Rule == g.Rule && f.Span == g.Span }); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return rest
}
