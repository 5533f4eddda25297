package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/suppress"
	"omplint/rules"
)

const (
	fixAllKind = protocol.CodeActionKindSourceFixAll + "." + serverName
	// reasonPlaceholder is for the user to replace.
	reasonPlaceholder = "TODO: say why"
)

// CodeAction offers edits only from an analysis of the very text that the editor has.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	offered := []protocol.CommandOrCodeAction{}
	d, err := s.awaitAnalysis(ctx, params.TextDocument.URI)
	if d == nil || d.stale {
		return offered, err
	}
	a := actions{wording{d.last.text, s.editor, s.pages}, d.last}
	var inFile, inRange []finding.Finding
	for _, f := range d.last.findings {
		if !d.is(f.Span.File) {
			continue
		}
		f.Fixes = a.editableFixes(f)
		inFile = append(inFile, f)
		// A finding is a word or two, so the cursor need only be on its line.
		if r := a.text.rangeOf(f.Span); r.Start.Line <= params.Range.End.Line && params.Range.Start.Line <= r.End.Line {
			inRange = append(inRange, f)
		}
	}
	var all []*protocol.CodeAction
	for _, ofFinding := range []func(finding.Finding) []*protocol.CodeAction{a.fixes, a.suppression, a.explanation} {
		for _, f := range inRange {
			all = append(all, ofFinding(f)...)
		}
	}
	// Away from any finding, an action that nobody asked for would light a bulb on every line.
	if len(inRange) > 0 || len(params.Context.Only) > 0 {
		all = append(all, a.fixAll(d.buffer, inFile)...)
	}
	for _, action := range distinct(all) {
		if isAskedFor(*action.Kind, params.Context.Only) {
			offered = append(offered, action)
		}
	}
	return offered, nil
}

// distinct merges actions that do the same for several findings.
func distinct(all []*protocol.CodeAction) (merged []*protocol.CodeAction) {
	seen := map[string]*protocol.CodeAction{}
	for _, action := range all {
		key := action.Title + string(encode(action.Edit))
		if first, ok := seen[key]; ok {
			first.Diagnostics = append(first.Diagnostics, action.Diagnostics...)
			continue
		}
		seen[key] = action
		merged = append(merged, action)
	}
	return merged
}

func isAskedFor(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(base protocol.CodeActionKind) bool {
		return base == "" || strings.HasPrefix(string(kind)+".", string(base)+".")
	})
}

// actions builds the code actions for the findings of an outcome.
type actions struct {
	wording
	outcome *outcome
}

// editableFixes returns f's fixes with their files spelt as the editor spells them.
func (a actions) editableFixes(f finding.Finding) (fixes []finding.Fix) {
	for _, candidate := range f.Fixes {
		candidate.Edits = slices.Clone(candidate.Edits)
		for i := range candidate.Edits {
			span := &candidate.Edits[i].Span
			span.File = a.text.editorPath(span.File)
		}
		if fix.Editable(candidate, a.text.files) {
			fixes = append(fixes, candidate)
		}
	}
	return fixes
}

func (a actions) quickFix(f finding.Finding, title string, edits ...finding.Edit) *protocol.CodeAction {
	return &protocol.CodeAction{
		Title:       validText(title),
		Kind:        new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{a.finding(f, a.outcome)},
		Edit:        a.workspaceEdit(edits),
	}
}

func (a actions) fixes(f finding.Finding) (offered []*protocol.CodeAction) {
	for _, candidate := range f.Fixes {
		action := a.quickFix(f, candidate.Title, candidate.Edits...)
		action.IsPreferred = new(candidate.Safe)
		offered = append(offered, action)
	}
	return offered
}

func (a actions) suppression(f finding.Finding) []*protocol.CodeAction {
	if f.Rule == rules.UnusedSuppression {
		return nil
	}
	edit := suppress.Insertion(f, a.text.file(f.Span.File), reasonPlaceholder)
	return []*protocol.CodeAction{a.quickFix(f, "Suppress "+f.Rule+" here", edit)}
}

func (a actions) explanation(f finding.Finding) []*protocol.CodeAction {
	if !a.editor.showDocument {
		return nil
	}
	action := a.quickFix(f, "Explain "+f.Rule)
	action.Command = protocol.Command{Title: action.Title, Command: explainCommand, Arguments: []protocol.LSPAny{encode(f.Rule)}}
	return []*protocol.CodeAction{action}
}

// fixAll may run on every save, so it makes only safe fixes, and none that reach into other files.
func (a actions) fixAll(b buffer, findings []finding.Finding) []*protocol.CodeAction {
	for i := range findings {
		findings[i].Fixes = slices.DeleteFunc(slices.Clone(findings[i].Fixes), func(candidate finding.Fix) bool {
			return slices.ContainsFunc(candidate.Edits, func(e finding.Edit) bool { return !b.is(e.Span.File) })
		})
	}
	edit := a.workspaceEdit(fix.Choose(findings, a.text.files).Edits)
	if edit == nil {
		return nil
	}
	return []*protocol.CodeAction{{Title: "Apply omplint's safe fixes in this file", Kind: new(fixAllKind), Edit: edit}}
}

// workspaceEdit names the versions of open files where it may, so that the editor refuses an
// edit that comes too late.
func (a actions) workspaceEdit(edits []finding.Edit) *protocol.WorkspaceEdit {
	if len(edits) == 0 {
		return nil
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	versions := map[uri.URI]*int32{}
	for _, edit := range edits {
		at := a.text.location(edit.Span)
		changes[at.URI] = append(changes[at.URI], protocol.TextEdit{
			Range:   at.Range,
			NewText: validText(fix.Text(edit, a.text.file(edit.Span.File))),
		})
		if b, open := a.text.buffer(edit.Span.File); open {
			versions[at.URI] = &b.version
		}
	}
	if !a.editor.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	result := &protocol.WorkspaceEdit{}
	for _, file := range slices.Sorted(maps.Keys(changes)) {
		change := &protocol.TextDocumentEdit{}
		change.TextDocument.URI, change.TextDocument.Version = file, versions[file]
		for _, edit := range changes[file] {
			change.Edits = append(change.Edits, &edit)
		}
		result.DocumentChanges = append(result.DocumentChanges, change)
	}
	return result
}
