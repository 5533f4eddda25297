package lsp

import (
	"context"
	"path/filepath"
	"time"

	"go.lsp.dev/protocol"
)

// slowAnalysis is the time after which the editor is told that an analysis is under way, lest
// the absence of diagnostics be taken for a clean file.
const slowAnalysis = 500 * time.Millisecond

type progress struct {
	client    protocol.Client
	supported bool
	tokens    int32
}

// begin reports progress from slowAnalysis on, until end is called.
func (p *progress) begin(ctx context.Context, path string) (end func()) {
	if !p.supported {
		return func() {}
	}
	p.tokens++
	token := protocol.Integer(p.tokens)
	ended := make(chan struct{})
	timer := time.AfterFunc(slowAnalysis, func() {
		if p.client.WorkDoneProgressCreate(ctx, &protocol.WorkDoneProgressCreateParams{Token: token}) != nil {
			return
		}
		message := "analysing " + filepath.Base(path)
		_ = p.client.Progress(ctx, &protocol.ProgressParams{
			Token: token,
			Value: encode(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: serverName, Message: &message}),
		})
		<-ended
		_ = p.client.Progress(ctx, &protocol.ProgressParams{Token: token, Value: encode(&protocol.WorkDoneProgressEnd{Kind: "end"})})
	})
	return func() {
		timer.Stop()
		close(ended)
	}
}
