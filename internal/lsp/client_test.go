package lsp

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"omplint/frontend"
	"omplint/internal/driver"
)

func TestMain(m *testing.M) {
	frontend.ServeWorker()
	os.Exit(m.Run())
}

// giveUp only keeps a broken test from hanging.
const giveUp = time.Minute

// client plays the editor, over pipes, against the real analysis.
type client struct {
	protocol.UnimplementedClient
	t      *testing.T
	dir    string
	conn   jsonrpc2.Conn
	server protocol.Server
	input  io.WriteCloser
	served chan error
	// texts and versions are those of the open files.
	texts    map[string]string
	versions map[string]int32

	mu       sync.Mutex
	received received
}

type received struct {
	published []protocol.PublishDiagnosticsParams
	shown     []uri.URI
	progress  []string
}

// capable is what a current editor declares.
const capable = `{
	"textDocument": {
		"publishDiagnostics": {"relatedInformation": true},
		"hover": {"contentFormat": ["markdown"]},
		"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
	},
	"workspace": {"workspaceEdit": {"documentChanges": true}},
	"window": {"showDocument": {"support": true}, "workDoneProgress": true}
}`

func start(t *testing.T) *client {
	c := connect(t, openSession(t))
	c.initialize(capable)
	return c
}

func openSession(t *testing.T) *driver.Session {
	session, err := driver.Open(driver.Options{Dir: t.TempDir(), Jobs: 1, NoCache: true, KeepUnits: true})
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	return session
}

func connect(t *testing.T, session Session) *client {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	c := &client{
		t: t, dir: filepath.Join(realPath(t.TempDir()), "c++ prüfung"), input: clientOut, served: make(chan error, 1),
		conn: newConn(clientIn, clientOut), texts: map[string]string{}, versions: map[string]int32{},
	}
	must(t, os.Mkdir(c.dir, 0o700))
	c.server = protocol.ServerDispatcher(c.conn)
	c.conn.Go(context.Background(), protocol.ClientHandler(c, jsonrpc2.MethodNotFoundHandler))
	var serving sync.WaitGroup
	serving.Go(func() { c.served <- Serve(context.Background(), serverIn, serverOut, session, "1.2.3") })
	t.Cleanup(func() {
		must(t, clientOut.Close())
		serving.Wait()
		must(t, serverOut.Close())
	})
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (c *client) initialize(capabilities string) *protocol.InitializeResult {
	var params protocol.InitializeParams
	must(c.t, protocol.Unmarshal([]byte(capabilities), &params.Capabilities))
	result, err := c.server.Initialize(c.t.Context(), &params)
	must(c.t, err)
	must(c.t, c.server.Initialized(c.t.Context(), &protocol.InitializedParams{}))
	return result
}

func (c *client) record(add func(*received)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	add(&c.received)
}

func (c *client) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	c.record(func(r *received) { r.published = append(r.published, *params) })
	return nil
}

func (c *client) ShowDocument(_ context.Context, params *protocol.ShowDocumentParams) (*protocol.ShowDocumentResult, error) {
	c.record(func(r *received) { r.shown = append(r.shown, params.URI) })
	return &protocol.ShowDocumentResult{Success: true}, nil
}

func (c *client) WorkDoneProgressCreate(context.Context, *protocol.WorkDoneProgressCreateParams) error {
	return nil
}

func (c *client) Progress(_ context.Context, params *protocol.ProgressParams) error {
	c.record(func(r *received) { r.progress = append(r.progress, string(params.Value)) })
	return nil
}

func (c *client) await(what string, holds func(received) bool) (seen received) {
	c.t.Helper()
	for deadline := time.Now().Add(giveUp); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		c.record(func(r *received) { seen = *r })
		if holds(seen) {
			return seen
		}
	}
	c.t.Fatalf("no %s; the server published %s", what, encode(seen.published))
	return seen
}

func (c *client) path(name string) string { return filepath.Join(c.dir, name) }
func (c *client) uri(name string) uri.URI { return uri.File(c.path(name)) }

func (c *client) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: c.uri(name)}
}

func (c *client) write(name, text string) {
	must(c.t, os.MkdirAll(filepath.Dir(c.path(name)), 0o700))
	must(c.t, os.WriteFile(c.path(name), []byte(text), 0o600))
}

func (c *client) open(name, text string) {
	c.texts[name], c.versions[name] = text, 1
	must(c.t, c.server.DidOpen(c.t.Context(), &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: c.uri(name), LanguageID: protocol.LanguageKindC, Version: 1, Text: text},
	}))
}

func (c *client) change(name, text string) {
	c.texts[name] = text
	c.send(name, &protocol.TextDocumentContentChangeWholeDocument{Text: text})
}

func (c *client) send(name string, changes ...protocol.TextDocumentContentChangeEvent) {
	c.versions[name]++
	must(c.t, c.server.DidChange(c.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: c.id(name), Version: c.versions[name]},
		ContentChanges: changes,
	}))
}

func (c *client) close(name string) {
	delete(c.versions, name)
	must(c.t, c.server.DidClose(c.t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: c.id(name)}))
}

// expect waits until a file, at its current version, shows diagnostics with just these codes.
func (c *client) expect(name string, codes ...string) (diagnostics []protocol.Diagnostic) {
	c.t.Helper()
	c.await(name+" with ["+strings.Join(codes, ", ")+"]", func(r received) bool {
		for _, p := range slices.Backward(r.published) {
			if p.URI == c.uri(name) {
				version, _ := p.Version.Get()
				diagnostics = p.Diagnostics
				return version == c.versions[name] && slices.Equal(codesOf(diagnostics), codes)
			}
		}
		return false
	})
	return diagnostics
}

func codesOf(diagnostics []protocol.Diagnostic) (codes []string) {
	for _, d := range diagnostics {
		code, _ := d.Code.(protocol.String)
		codes = append(codes, string(code))
	}
	return codes
}

func messageOf(d protocol.Diagnostic) string {
	message, _ := d.Message.(protocol.String)
	return string(message)
}

// find is the range of the first occurrence of word in ASCII text.
func find(text, word string) protocol.Range {
	position := func(offset int) protocol.Position {
		before := text[:offset]
		return protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(offset - strings.LastIndex(before, "\n") - 1)}
	}
	offset := strings.Index(text, word)
	return protocol.Range{Start: position(offset), End: position(offset + len(word))}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q lacks %q", got, part)
		}
	}
}
