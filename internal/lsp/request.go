package lsp

import (
	"context"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// patience is how long a request waits for an analysis. Some editors show no server's answer
// until all have answered, so a long first analysis must not hold up clangd's.
const patience = 2 * time.Second

// awaitAnalysis lets the connection go on to the next message, and returns the document once it
// is analysed or, still stale, once patience has run out. It returns nil if none is open there.
func (s *server) awaitAnalysis(ctx context.Context, target uri.URI) (*document, error) {
	documents, updated := s.workspace.state()
	i := indexOf(documents, target)
	if i < 0 {
		return nil, nil
	}
	asked := documents[i].version
	jsonrpc2.Async(ctx)
	for timeout := time.After(patience); documents[i].stale; {
		select {
		case <-updated:
		case <-timeout:
			return &documents[i], nil
		case <-ctx.Done():
			return nil, protocol.ErrRequestCancelled
		}
		documents, updated = s.workspace.state()
		if i = indexOf(documents, target); i < 0 || documents[i].version != asked {
			return nil, protocol.ErrContentModified
		}
	}
	return &documents[i], nil
}
