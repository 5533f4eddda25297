package bench

import (
	"cmp"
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
	keystrokes = 7
	// silence is how long the server must say nothing for its last answer to count as that for the whole
	// program. One that is still at work reports progress within half a second.
	silence = 700 * time.Millisecond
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
		Root         uri.URI         `json:"rootUri"`
		Capabilities json.RawMessage `json:"capabilities"`
	}
)

// An editor is a client of `omplint lsp` with one open document.
type editor struct {
	conn      jsonrpc2.Conn
	file      uri.URI
	published chan int // the versions of the document for which diagnostics have come
}

// working stands among those for the server's report that an analysis is under way.
const working = -1

// keystroke is the median time from a change of the open file until its first diagnostics, and until those of the whole program.
func (b *benchmark) keystroke(ctx context.Context, typed *edit) (first, whole Cost, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := b.omplint(ctx, "lsp")
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return first, whole, err
	}
	if err := server.Start(); err != nil {
		return first, whole, err
	}
	stream := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	e := &editor{jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(stream)), uri.File(typed.file), make(chan int, 1024)}
	e.conn.Go(ctx, e.handle)
	stop := watchMemory()
	firsts, wholes, err := e.session(ctx, b.dir, typed)
	memory := stop()
	if err != nil {
		cancel()
	}
	if err := errors.Join(err, server.Wait()); err != nil {
		return first, whole, fmt.Errorf("omplint lsp: %w", err)
	}
	return Cost{Wall: median(firsts).Wall}, Cost{Wall: median(wholes).Wall, Memory: memory}, nil
}

func (e *editor) session(ctx context.Context, dir string, typed *edit) (firsts, wholes []Cost, err error) {
	const capabilities = `{"window": {"workDoneProgress": true}}`
	if _, err := e.conn.Call(ctx, "initialize", initializeParams{uri.File(dir), []byte(capabilities)}, nil); err != nil {
		return nil, nil, err
	}
	if err := e.conn.Notify(ctx, "initialized", struct{}{}); err != nil {
		return nil, nil, err
	}
	if _, _, err := e.send(ctx, "textDocument/didOpen", documentParams{Document: document{e.file, 1, "cpp", typed.nextText()}}); err != nil {
		return nil, nil, err
	}
	for i := range keystrokes {
		first, last, err := e.send(ctx, "textDocument/didChange", documentParams{document{URI: e.file, Version: i + 2}, []change{{typed.nextText()}}})
		if err != nil {
			return nil, nil, err
		}
		firsts, wholes = append(firsts, Cost{Wall: first}), append(wholes, Cost{Wall: last})
	}
	if _, err := e.conn.Call(ctx, "shutdown", nil, nil); err != nil {
		return nil, nil, err
	}
	return firsts, wholes, e.conn.Notify(ctx, "exit", nil)
}

// send returns the times to the first and to the last diagnostics of the version that it sends.
func (e *editor) send(ctx context.Context, method string, params documentParams) (first, last time.Duration, err error) {
	start := time.Now()
	if err := e.conn.Notify(ctx, method, params); err != nil {
		return 0, 0, err
	}
	for wait := answerLimit; ; {
		select {
		case <-time.After(wait):
			if wait == answerLimit {
				err = fmt.Errorf("no diagnostics for version %d came within %v", params.Document.Version, answerLimit)
			}
			return first, last, err
		case version := <-e.published:
			switch version {
			case working:
				wait = answerLimit
			case params.Document.Version:
				last, wait = time.Since(start), silence
				first = cmp.Or(first, last)
			}
		case <-e.conn.Done():
			return 0, 0, errors.New("the server ended before it sent diagnostics")
		}
	}
}

func (e *editor) handle(_ context.Context, request *jsonrpc2.Request) (any, error) {
	if request.Method() == "window/workDoneProgress/create" {
		e.published <- working
	}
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
