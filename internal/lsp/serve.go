// Package lsp is the language server. It runs beside a compiler's server such as clangd, so it
// offers only diagnostics, code actions, and hovers over directives.
//
// The connection's goroutine applies edits to the workspace in the order in which they arrive.
// One other goroutine, the checker, analyses the documents that are stale and publishes what it
// found. Requests are answered from the outcome of the last analysis.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"omplint/internal/driver"
)

// Session analyses files. *driver.Session is one.
type Session interface {
	Check(ctx context.Context, request driver.Request) (*driver.Result, error)
	Close() error
}

// Serve speaks the Language Server Protocol until the editor leaves or ctx is cancelled. It closes
// the session.
func Serve(ctx context.Context, in io.Reader, out io.Writer, session Session, version string) error {
	ctx, end := context.WithCancel(ctx)
	defer end()
	conn := newConn(in, out)
	s := &server{
		version:     version,
		client:      protocol.ClientDispatcher(conn),
		workspace:   newWorkspace(),
		pages:       &pages{},
		initialized: make(chan struct{}),
		exited:      make(chan error, 1),
		ended:       ctx.Done(),
	}
	checkerCtx, stopChecker := context.WithCancel(ctx)
	var checking sync.WaitGroup
	checking.Go(func() {
		select {
		case <-s.initialized:
			newChecker(s, session).run(checkerCtx)
		case <-checkerCtx.Done():
		}
	})
	s.release = sync.OnceValue(func() error {
		stopChecker()
		checking.Wait()
		return errors.Join(session.Close(), s.pages.remove())
	})
	return errors.Join(s.listen(ctx, conn), s.release())
}

func (s *server) listen(ctx context.Context, conn jsonrpc2.Conn) error {
	// protocol.NewServer would handle notifications concurrently, and so reorder edits.
	handler := protocol.CancelHandler(s.inLifetime(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	conn.Go(ctx, forgiving(handler))
	select {
	case err := <-s.exited:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-conn.Done():
		if err := conn.Err(); err != nil {
			return fmt.Errorf("the input is not the Language Server Protocol: %w", err)
		}
		return nil
	}
}

// inLifetime refuses what comes before initialize or after shutdown.
func (s *server) inLifetime(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		initializing := request.Method() == protocol.MethodInitialize
		switch {
		case request.Method() == protocol.MethodExit:
		case s.phase == starting && !initializing:
			return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
		case s.phase == serving && initializing:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
		case s.phase == shutDown:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
		}
		return next(ctx, request)
	}
}

// forgiving makes up for two habits of jsonrpc2. The error of an unknown or malformed notification
// would end the connection. And a request's context is recycled when its handler returns, which
// crashes the goroutine that a derived context leaves waiting on it.
func forgiving(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		isCall := request.IsCall()
		result, err := next(context.WithoutCancel(ctx), request)
		if !isCall {
			err = nil
		}
		return result, err
	}
}
