package lsp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"omplint/internal/finding"
)

// explainCommand shows the page of the rule that is its argument.
const explainCommand = "omplint.explain"

// pages gives the rules' embedded documentation an address, as files that last as long as the
// server. It is safe for concurrent use.
type pages struct {
	mu      sync.Mutex
	dir     string
	removed bool
}

func (p *pages) uri(rule finding.Rule) (uri.URI, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.removed {
		return "", errors.New("the server has shut down")
	}
	// A session may outlast the system's cleaning of its temporary directory.
	if _, err := os.Stat(p.dir); err != nil {
		// The VS Code extension renders the pages in a directory of this name.
		if p.dir, err = os.MkdirTemp("", "omplint-rules-"); err != nil {
			return "", err
		}
	}
	path := filepath.Join(p.dir, rule.ID+".md")
	if _, err := os.Stat(path); err != nil {
		if err := os.WriteFile(path, []byte(rule.Page), 0o400); err != nil {
			return "", err
		}
	}
	return uri.File(path), nil
}

func (p *pages) remove() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.removed = true
	return os.RemoveAll(p.dir)
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var id string
	if params.Command != explainCommand || len(params.Arguments) != 1 || protocol.Unmarshal(params.Arguments[0], &id) != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the one command is %s, with a rule id as its argument", explainCommand)
	}
	rule, ok := s.rule(id)
	if !ok {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "no open file is checked by a rule %q", id)
	}
	page, err := s.pages.uri(rule)
	if err != nil {
		return nil, err
	}
	jsonrpc2.Async(ctx) // the editor's answer comes through the connection's goroutine
	_, err = s.client.ShowDocument(ctx, &protocol.ShowDocumentParams{URI: page, TakeFocus: new(true)})
	return encode(nil), err
}

func (s *server) rule(id string) (rule finding.Rule, ok bool) {
	documents, _ := s.workspace.state()
	for _, d := range documents {
		if d.last != nil && !ok {
			rule, ok = d.shown().rule(id)
		}
	}
	return rule, ok
}
