package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"

	"omplint/internal/source"
)

// server answers the editor. Only the connection's goroutine writes its fields.
type server struct {
	protocol.UnimplementedServer
	version     string
	client      protocol.Client
	workspace   *workspace
	pages       *pages
	initialized chan struct{}
	exited      chan error
	// ended is closed when Serve returns.
	ended <-chan struct{}
	// release ends the checker and the workers, and removes all temporary files.
	release func() error

	phase  phase
	editor editor
}

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

// editor is what the client said it can do.
type editor struct {
	encoding protocol.PositionEncodingKind
	unit     source.Unit

	relatedLocations, markdownHover, codeActions, versionedEdits, showDocument, progress bool
}

func describeEditor(can protocol.ClientCapabilities) editor {
	documents, window := orZero(can.TextDocument), orZero(can.Window)
	e := editor{
		relatedLocations: orZero(orZero(documents.PublishDiagnostics).RelatedInformation),
		markdownHover:    slices.Contains(orZero(documents.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		codeActions:      orZero(documents.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		versionedEdits:   orZero(orZero(orZero(can.Workspace).WorkspaceEdit).DocumentChanges),
		showDocument:     orZero(window.ShowDocument).Support,
		progress:         orZero(window.WorkDoneProgress),
	}
	e.encoding, e.unit = chooseEncoding(orZero(can.General).PositionEncodings)
	return e
}

// chooseEncoding takes the editor's favourite, or else the one that every editor must know.
func chooseEncoding(offered []protocol.PositionEncodingKind) (protocol.PositionEncodingKind, source.Unit) {
	units := map[protocol.PositionEncodingKind]source.Unit{
		protocol.PositionEncodingKindUTF8:  source.Bytes,
		protocol.PositionEncodingKindUTF16: source.UTF16,
		protocol.PositionEncodingKindUTF32: source.CodePoints,
	}
	for _, encoding := range offered {
		if unit, known := units[encoding]; known {
			return encoding, unit
		}
	}
	return protocol.PositionEncodingKindUTF16, source.UTF16
}

func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase, s.editor = serving, describeEditor(params.Capabilities)
	close(s.initialized)
	s.endWith(process(orZero(params.ProcessID)))
	capabilities := protocol.ServerCapabilities{
		PositionEncoding: s.editor.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindFull),
			Save:      protocol.Boolean(true),
		},
		HoverProvider:          protocol.Boolean(true),
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{explainCommand}},
	}
	if s.editor.codeActions {
		capabilities.CodeActionProvider = &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind},
		}
	}
	return &protocol.InitializeResult{
		Capabilities: capabilities,
		ServerInfo:   protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(s.version)},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	// Some editors kill the server as soon as it has answered.
	return s.release()
}

func (s *server) Exit(context.Context) error {
	var err error
	if s.phase != shutDown {
		err = errors.New("the editor sent exit without shutdown")
	}
	s.exit(err)
	return nil
}

// exit makes Serve return err, unless it has another cause already.
func (s *server) exit(err error) {
	select {
	case s.exited <- err:
	default:
	}
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	if b, ok := newBuffer(params.TextDocument); ok {
		s.workspace.open(b)
	}
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	s.workspace.change(params.TextDocument.URI, params.TextDocument.Version, func(text []byte) []byte {
		for _, change := range params.ContentChanges {
			text = changed(text, change, s.editor.unit)
		}
		return text
	})
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.workspace.retryFailures()
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.workspace.close(params.TextDocument.URI)
	return nil
}
