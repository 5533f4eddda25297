package lsp

import (
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func (c *client) actions(name string, at protocol.Range, only ...protocol.CodeActionKind) (actions []*protocol.CodeAction) {
	c.t.Helper()
	offered, err := c.server.CodeAction(c.t.Context(), &protocol.CodeActionParams{
		TextDocument: c.id(name), Range: at, Context: protocol.CodeActionContext{Only: only},
	})
	must(c.t, err)
	for _, action := range offered {
		actions = append(actions, action.(*protocol.CodeAction))
	}
	return actions
}

func (c *client) action(name string, at protocol.Range, title string) *protocol.CodeAction {
	c.t.Helper()
	actions := c.actions(name, at)
	i := slices.IndexFunc(actions, func(a *protocol.CodeAction) bool { return strings.Contains(a.Title, title) })
	if i < 0 {
		c.t.Fatalf("no action %q in %s", title, encode(actions))
	}
	return actions[i]
}

// apply makes an action's edits to an ASCII buffer, and returns the new text.
func (c *client) apply(name string, action *protocol.CodeAction) string {
	c.t.Helper()
	change := action.Edit.DocumentChanges[0].(*protocol.TextDocumentEdit)
	wantEqual(c.t, "file of the edit", change.TextDocument.URI, c.uri(name))
	wantEqual(c.t, "version of the edit", *change.TextDocument.Version, c.versions[name])
	text := c.texts[name]
	offset := func(p protocol.Position) int {
		return len(strings.Join(strings.SplitAfter(text, "\n")[:p.Line], "")) + int(p.Character)
	}
	for _, element := range slices.Backward(change.Edits) {
		edit := element.(*protocol.TextEdit)
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	c.change(name, text)
	return text
}

func TestQuickFix(t *testing.T) {
	c := start(t)
	c.open("a.c", misspelt)
	at := c.expect("a.c", ignored)[0].Range
	wantEqual(t, "actions on another line", len(c.actions("a.c", protocol.Range{})), 0)
	wantEqual(t, "actions of another kind", len(c.actions("a.c", at, protocol.CodeActionKindRefactor)), 0)

	first := c.actions("a.c", at, protocol.CodeActionKindQuickFix)[0]
	wantEqual(t, "diagnostic", first.Diagnostics[0].Range, at)
	wantEqual(t, "text", c.apply("a.c", first), respelt(misspelt))
	c.expect("a.c")
}

func TestEditsWithoutVersions(t *testing.T) {
	c := connect(t, openSession(t))
	c.initialize(strings.Replace(capable, `"documentChanges": true`, "", 1))
	c.open("a.c", misspelt)
	at := c.expect("a.c", ignored)[0].Range
	edit := c.actions("a.c", at)[0].Edit
	wantEqual(t, "edit", edit.Changes[c.uri("a.c")][0], protocol.TextEdit{Range: at, NewText: "omp"})
	wantEqual(t, "versioned edits", len(edit.DocumentChanges), 0)
}

func TestSuppressAboveAContinuedPragma(t *testing.T) {
	c := start(t)
	text := strings.ReplaceAll(strings.Replace(notCopiedBack, "target map", "target \\\n    map", 1), "\n", "\r\n")
	c.open("a.c", text)
	got := c.apply("a.c", c.action("a.c", c.expect("a.c", stale)[0].Range, "Suppress"))
	wantEqual(t, "text", got, strings.Replace(text, "  #pragma", "  // omplint: ignore "+stale+" -- TODO: say why\r\n  #pragma", 1))
	c.expect("a.c")
}

func TestFixAllMakesOnlySafeFixes(t *testing.T) {
	c := start(t)
	const pending = `void NAME(void) {
  double a[8] = {0};
  #pragma omp target map(tofrom: a) nowait
  a[0] = 1;
}
`
	text := strings.Replace(pending, "NAME", "f", 1) + strings.Replace(pending, "NAME", "g", 1) + misspelt
	c.open("a.c", text)
	c.expect("a.c", "async-local-escape", "async-local-escape", ignored)
	actions := c.actions("a.c", protocol.Range{}, protocol.CodeActionKindSourceFixAll)
	if len(actions) != 1 {
		t.Fatalf("actions: %s", encode(actions))
	}
	wantEqual(t, "waits", strings.Count(c.apply("a.c", actions[0]), "#pragma omp taskwait"), 2)
	c.expect("a.c", ignored)
}

func TestExplainShowsTheRulePage(t *testing.T) {
	c := start(t)
	c.open("a.c", misspelt)
	command := c.action("a.c", c.expect("a.c", ignored)[0].Range, "Explain").Command
	_, err := c.server.ExecuteCommand(t.Context(), &protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments})
	must(t, err)
	page, err := os.ReadFile(c.await("page", func(r received) bool { return len(r.shown) > 0 }).shown[0].FsPath())
	must(t, err)
	wantText(t, string(page), "# "+ignored)

	_, err = c.server.ExecuteCommand(t.Context(), &protocol.ExecuteCommandParams{Command: command.Command, Arguments: []protocol.LSPAny{encode("../x")}})
	if err == nil {
		t.Error("an unknown rule has a page")
	}
}
