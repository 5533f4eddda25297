package lsp

import (
	"bytes"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"omplint/internal/ir"
	"omplint/internal/source"
)

// snapshot is the text of every file at one moment, and turns spans into the editor's terms.
type snapshot struct {
	buffers []buffer
	files   *source.Files
	unit    source.Unit
}

func newSnapshot(buffers []buffer, unit source.Unit) snapshot {
	return snapshot{buffers, source.NewFiles(overlay(buffers)), unit}
}

func overlay(buffers []buffer) map[string][]byte {
	texts := map[string][]byte{}
	for _, b := range buffers {
		texts[b.path], texts[b.realPath] = b.text, b.text
	}
	return texts
}

func (s snapshot) buffer(path string) (b buffer, open bool) {
	if i := slices.IndexFunc(s.buffers, func(b buffer) bool { return b.is(path) }); i >= 0 {
		return s.buffers[i], true
	}
	return buffer{}, false
}

// editorPath is the editor's spelling of a path.
func (s snapshot) editorPath(path string) string {
	if b, open := s.buffer(path); open {
		return b.path
	}
	return path
}

func (s snapshot) file(path string) *source.File { return s.files.File(s.editorPath(path)) }

func (s snapshot) uri(path string) uri.URI {
	if b, open := s.buffer(path); open {
		return b.uri
	}
	return uri.File(path)
}

func (s snapshot) location(span ir.Span) protocol.Location {
	return protocol.Location{URI: s.uri(span.File), Range: s.rangeOf(span)}
}

// rangeOf takes a span with no line as the file's first line, and one with no column as its line.
func (s snapshot) rangeOf(span ir.Span) protocol.Range {
	file := s.file(span.File)
	if span.Col < 1 {
		line := max(span.Line, 1)
		span = ir.Span{File: span.File, Line: line, Col: 1, EndLine: line, EndCol: int32(len(file.Line(line))) + 1}
	}
	if span.EndLine < span.Line {
		span.EndLine, span.EndCol = span.Line, span.Col
	}
	_, open := s.buffer(span.File)
	position := func(line, col int32) protocol.Position {
		character := file.Column(line, col, s.unit) - 1
		if open { // an editor drops the mark when it loads a file
			character += markWidth(file, line, s.unit)
		}
		return protocol.Position{Line: uint32(line - 1), Character: uint32(max(character, 0))}
	}
	return protocol.Range{Start: position(span.Line, span.Col), End: position(span.EndLine, span.EndCol)}
}

// place is the line and byte column, as in a span, of a position in a buffer.
func place(file *source.File, position protocol.Position, unit source.Unit) (line, col int32) {
	const far = 1 << 30 // past the end of any line or file, and far from overflow
	line = int32(min(position.Line, far)) + 1
	character := int32(min(position.Character, far)) - markWidth(file, line, unit)
	return line, file.ByteColumn(line, max(character, 0)+1, unit)
}

// markWidth is what a byte order mark adds to the positions on a line of a buffer. Spans do not
// count it.
func markWidth(file *source.File, line int32, unit source.Unit) int32 {
	const mark = "\uFEFF"
	switch {
	case line > 1 || !bytes.HasPrefix(file.Content(), []byte(mark)):
		return 0
	case unit == source.Bytes:
		return int32(len(mark))
	}
	return 1
}
