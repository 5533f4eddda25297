package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"omplint/internal/driver"
)

// sessionFunc lets a test step in before the real analysis.
type sessionFunc func(context.Context, driver.Request) (*driver.Result, error)

func (f sessionFunc) Check(ctx context.Context, request driver.Request) (*driver.Result, error) {
	return f(ctx, request)
}

func (sessionFunc) Close() error { return nil }

func neverEnding(ctx context.Context, _ driver.Request) (*driver.Result, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func wantCode(t *testing.T, err error, code jsonrpc2.Code) {
	t.Helper()
	if !errors.Is(err, jsonrpc2.NewError(code, "")) {
		t.Errorf("got %v, want error %d", err, code)
	}
}

func TestLifetime(t *testing.T) {
	c := connect(t, openSession(t))
	_, err := c.server.Hover(t.Context(), &protocol.HoverParams{})
	wantCode(t, err, jsonrpc2.ServerNotInitialized)

	wantEqual(t, "version", c.initialize(capable).ServerInfo.Version, protocol.NewOptional("1.2.3"))
	_, err = c.server.Initialize(t.Context(), &protocol.InitializeParams{})
	wantCode(t, err, jsonrpc2.InvalidRequest)
	_, err = c.server.Rename(t.Context(), &protocol.RenameParams{})
	wantCode(t, err, jsonrpc2.MethodNotFound)

	must(t, c.conn.Notify(t.Context(), "$/unheardOf", nil))
	must(t, c.conn.Notify(t.Context(), protocol.MethodTextDocumentDidOpen, []int{1}))
	c.change("never opened.c", misspelt)
	wantEqual(t, "hover in a closed file", c.hover("never opened.c", "opm"), "")

	must(t, c.server.Shutdown(t.Context()))
	_, err = c.server.Hover(t.Context(), &protocol.HoverParams{})
	wantCode(t, err, jsonrpc2.InvalidRequest)
	must(t, c.server.Exit(t.Context()))
	must(t, <-c.served)
}

func TestUncleanEnds(t *testing.T) {
	c := start(t)
	must(t, c.server.Exit(t.Context()))
	wantText(t, fmt.Sprint(<-c.served), "without shutdown")

	c = start(t)
	_, err := io.WriteString(c.input, "hello\r\n\r\n")
	must(t, err)
	wantText(t, fmt.Sprint(<-c.served), "not the Language Server Protocol")
}

func TestStaleWorkIsCancelled(t *testing.T) {
	session := openSession(t)
	blocked := make(chan struct{})
	var runs atomic.Int32
	c := connect(t, sessionFunc(func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		if runs.Add(1) == 1 {
			close(blocked)
			<-ctx.Done()
			ctx = context.WithoutCancel(ctx) // and its findings still arrive
		}
		return session.Check(ctx, request)
	}))
	c.initialize(capable)
	c.open("a.c", misspelt)
	<-blocked
	const keystrokes = 50
	for i := range keystrokes {
		c.change("a.c", respelt(misspelt)+strings.Repeat(" ", i))
	}
	c.expect("a.c")
	if seen := string(encode(c.await("anything", func(received) bool { return true }).published)); strings.Contains(seen, ignored) {
		t.Errorf("an overtaken analysis was published: %s", seen)
	}
	if runs.Load() >= keystrokes {
		t.Errorf("%d analyses for %d keystrokes", runs.Load(), keystrokes)
	}
}

func TestRequestsDuringALongAnalysis(t *testing.T) {
	t.Parallel()
	c := connect(t, sessionFunc(neverEnding))
	c.initialize(capable)
	c.open("a.c", mapped)
	wantText(t, c.hover("a.c", "target data"), "still analysing")
	wantText(t, c.await("progress", func(r received) bool { return len(r.progress) > 0 }).progress[0], "begin", "a.c")
	c.close("a.c")
	wantText(t, c.await("end of progress", func(r received) bool { return len(r.progress) > 1 }).progress[1], "end")
}

// wire is a client that writes its own frames.
type wire struct {
	t         *testing.T
	requests  io.Writer
	responses stream
}

func connectWire(t *testing.T) wire {
	serverIn, requests := io.Pipe()
	responses, serverOut := io.Pipe()
	served := make(chan error)
	go func() { served <- Serve(context.Background(), serverIn, serverOut, sessionFunc(neverEnding), "") }()
	t.Cleanup(func() {
		must(t, requests.Close())
		must(t, <-served)
	})
	return wire{t, requests, newStream(responses, io.Discard)}
}

func (w wire) write(body string) {
	_, err := fmt.Fprintf(w.requests, "Content-Length: %d\r\n\r\n%s", len(body), body)
	must(w.t, err)
}

func (w wire) send(fields string) { w.write(`{"jsonrpc":"2.0",` + fields + "}") }

func (w wire) read() string {
	frame, _, err := w.responses.frames.ReadFrame(w.t.Context())
	must(w.t, err)
	return string(frame)
}

const initialize = `"id":1,"method":"initialize","params":{"capabilities":{}}`

// A client's call would not wait for the answer to a request that it has cancelled.
func TestWaitingRequestsAreAnswered(t *testing.T) {
	w := connectWire(t)
	const hover = `"method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":0}}`
	w.send(initialize)
	wantText(t, w.read(), `"result"`)
	w.send(`"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","languageId":"c","version":1,"text":""}}`)
	w.send(`"id":2,` + hover)
	w.send(`"method":"$/cancelRequest","params":{"id":2}`)
	wantText(t, w.read(), `"id":2`, fmt.Sprintf(`"code":%d`, protocol.CodeRequestCancelled))
	w.send(`"id":3,` + hover)
	w.send(`"method":"textDocument/didChange","params":{"textDocument":{"uri":"untitled:a","version":2},"contentChanges":[{"text":" "}]}`)
	wantText(t, w.read(), `"id":3`, fmt.Sprintf(`"code":%d`, protocol.CodeContentModified))
}

func TestWhatIsNoMessageIsAnswered(t *testing.T) {
	w := connectWire(t)
	const notJSON, notARequest = `"code":-32700`, `"code":-32600`
	for body, want := range map[string]string{
		`hello`:                    notJSON,
		`{"jsonrpc":"2.0","id":1,`: notJSON,
		`[{`:                       notJSON,
		`{"jsonrpc":"2.0","method":"initialized","params":{"a" b}}`: notJSON,
		`42`:                    notARequest,
		`[]`:                    notARequest,
		`{"id":1,"method":"a"}`: notARequest,
	} {
		w.write(body)
		wantText(t, w.read(), `"id":null`, want)
	}
	w.send(initialize)
	wantText(t, w.read(), `"id":1`, `"result"`)
}

func TestEndsWithTheEditorsProcess(t *testing.T) {
	t.Parallel()
	serve := func(id int) *client {
		c := connect(t, openSession(t))
		_, err := c.server.Initialize(t.Context(), &protocol.InitializeParams{ProcessID: new(int32(id))})
		must(t, err)
		return c
	}
	editor := exec.CommandContext(t.Context(), "sleep", "1000")
	must(t, editor.Start())
	outsideContainer, beside := serve(math.MaxInt32), serve(editor.Process.Pid)
	must(t, editor.Process.Kill())
	if runtime.GOOS != "linux" {
		_ = editor.Wait() // only /proc shows the end before that
	}
	wantText(t, fmt.Sprint(<-beside.served), "the editor's process has ended")
	_ = editor.Wait()

	outsideContainer.open("a.c", misspelt)
	outsideContainer.expect("a.c", ignored)
}

func TestDefectInTheAnalysis(t *testing.T) {
	session := openSession(t)
	var defective atomic.Bool
	defective.Store(true)
	c := connect(t, sessionFunc(func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		if defective.Load() {
			panic("out of order")
		}
		return session.Check(ctx, request)
	}))
	c.initialize(capable)
	c.open("a.c", misspelt)
	wantText(t, messageOf(c.expect("a.c", notAnalysedCode)[0]), "out of order")
	defective.Store(false)
	c.change("a.c", misspelt+"\n")
	c.expect("a.c", ignored)
}
