package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

const (
	keystrokes = 9
	// typistPause lets the server fall idle between two keystrokes.
	typistPause = 300 * time.Millisecond
	// answerLimit keeps a server that never answers from hanging the benchmark.
	answerLimit = 5 * time.Minute
)

// The few messages that the benchmark sends and reads.
type (
	document struct {
		URI        uri.URI `json:"uri"`
		Version    int     `json:"version"`
		LanguageID string  `json:"languageId,omitempty"`
		Text       string  `json:"text,omitempty"`
	}
	change struct {
		Text string `json:"text"`
	}
	documentParams struct {
		Document document `json:"textDocument"`
		Changes  []change `json:"contentChanges,omitempty"`
	}
	initializeParams struct {
		Root         uri.URI  `json:"rootUri"`
		Capabilities struct{} `json:"capabilities"`
	}
)

// An editor is a client of `omplint lsp` with one open document.
type editor struct {
	conn      jsonrpc2.Conn
	file      uri.URI
	published chan int // the versions of the document for which diagnostics have come
}

// keystroke is the median time from a change of the open file until its diagnostics.
func (b *benchmark) keystroke(ctx context.Context) (Cost, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := b.omplint(ctx, "lsp")
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return Cost{}, err
	}
	if err := server.Start(); err != nil {
		return Cost{}, err
	}
	stream := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	e := &editor{jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(stream)), uri.File(b.edited.File), make(chan int, 1024)}
	e.conn.Go(ctx, e.handle)
	stop := watchMemory()
	costs, err := e.session(ctx, b.workspace)
	memory := stop()
	if err != nil {
		cancel()
	}
	if err := errors.Join(err, server.Wait()); err != nil {
		return Cost{}, fmt.Errorf("omplint lsp: %w", err)
	}
	return Cost{Wall: median(costs).Wall, Memory: memory}, nil
}

func (e *editor) session(ctx context.Context, w *workspace) ([]Cost, error) {
	if _, err := e.conn.Call(ctx, "initialize", initializeParams{Root: uri.File(w.dir)}, nil); err != nil {
		return nil, err
	}
	if err := e.conn.Notify(ctx, "initialized", struct{}{}); err != nil {
		return nil, err
	}
	if err := e.send(ctx, "textDocument/didOpen", documentParams{Document: document{e.file, 1, "cpp", w.nextText()}}); err != nil {
		return nil, err
	}
	costs := make([]Cost, keystrokes)
	for i := range costs {
		time.Sleep(typistPause)
		params := documentParams{document{URI: e.file, Version: i + 2}, []change{{w.nextText()}}}
		start := time.Now()
		if err := e.send(ctx, "textDocument/didChange", params); err != nil {
			return nil, err
		}
		costs[i].Wall = time.Since(start)
	}
	if _, err := e.conn.Call(ctx, "shutdown", nil, nil); err != nil {
		return nil, err
	}
	return costs, e.conn.Notify(ctx, "exit", nil)
}

// send returns when the diagnostics of the version that it sends have come.
func (e *editor) send(ctx context.Context, method string, params documentParams) error {
	if err := e.conn.Notify(ctx, method, params); err != nil {
		return err
	}
	deadline := time.After(answerLimit)
	for {
		select {
		case <-deadline:
			return fmt.Errorf("no diagnostics for version %d came within %v", params.Document.Version, answerLimit)
		case version := <-e.published:
			if version == params.Document.Version {
				return nil
			}
		case <-e.conn.Done():
			return errors.New("the server ended before it sent diagnostics")
		}
	}
}

func (e *editor) handle(_ context.Context, request *jsonrpc2.Request) (any, error) {
	if request.Method() != "textDocument/publishDiagnostics" {
		return struct{}{}, nil
	}
	var published document
	err := json.Unmarshal(request.Params(), &published)
	if published.URI == e.file {
		e.published <- published.Version
	}
	return struct{}{}, err
}
