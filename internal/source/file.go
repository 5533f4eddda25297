// Package source gives the user's text by line, and converts between the byte columns of
// [ir.Span] and the units that editors and SARIF count in.
//
// Text is read as UTF-8. Any other byte, as in a Latin-1 comment, is one character.
package source

import (
	"bytes"
	"unicode/utf16"

	"omplint/internal/ir"
)

const byteOrderMark = "\xef\xbb\xbf"

// File is the content of one file. Lines and columns count from 1, and a byte order mark
// is no part of the first line.
type File struct {
	content []byte
	starts  []int // the offset of each line
}

// NewFile splits content at LF, CRLF and CR, as compilers and editors do.
func NewFile(content []byte) *File {
	first := len(content) - len(bytes.TrimPrefix(content, []byte(byteOrderMark)))
	starts := []int{first}
	for i, b := range content {
		if b == '\n' || b == '\r' && !bytes.HasPrefix(content[i+1:], []byte("\n")) {
			starts = append(starts, i+1)
		}
	}
	return &File{content, starts}
}

// Content is the file byte for byte. It must not be changed.
func (f *File) Content() []byte { return f.content }

// LineCount includes the empty line after a last line end.
func (f *File) LineCount() int32 { return int32(len(f.starts)) }

// Line returns the bytes of a line without its end, or "" if there is no such line.
func (f *File) Line(line int32) string {
	return string(bytes.TrimRight(f.wholeLine(line), "\r\n"))
}

// LineEnd is what ends a line. For the last line, which has no end, it is that of the line
// before, or "\n".
func (f *File) LineEnd(line int32) string {
	line = min(line, f.LineCount()-1)
	if line < 1 {
		return "\n"
	}
	return string(f.wholeLine(line)[len(f.Line(line)):])
}

func (f *File) wholeLine(line int32) []byte {
	switch {
	case line < 1 || line > f.LineCount():
		return nil
	case line == f.LineCount():
		return f.content[f.starts[line-1]:]
	}
	return f.content[f.starts[line-1]:f.starts[line]]
}

// Offset is the index in Content of a line and byte column, if the file has that place.
func (f *File) Offset(line, col int32) (offset int, ok bool) {
	if line < 1 || line > f.LineCount() || col < 1 || int(col) > len(f.Line(line))+1 {
		return 0, false
	}
	return f.starts[line-1] + int(col) - 1, true
}

// Text returns the bytes that a span covers, or "" if the file has no such span.
func (f *File) Text(span ir.Span) string {
	start, hasStart := f.Offset(span.Line, span.Col)
	end, hasEnd := f.Offset(span.EndLine, span.EndCol)
	if !hasStart || !hasEnd || end < start {
		return ""
	}
	return string(f.content[start:end])
}

// Unit is what a column counts.
type Unit uint8

// The units.
const (
	Bytes Unit = iota
	UTF16
	CodePoints
)

func (u Unit) length(r rune) int32 {
	if u == UTF16 {
		return int32(utf16.RuneLen(r))
	}
	return 1
}

// Column converts a byte column to unit. Past the end of the line each byte counts as one,
// so the columns of a file that could not be read stay as they are.
func (f *File) Column(line, byteCol int32, unit Unit) int32 {
	if unit == Bytes {
		return byteCol
	}
	text, col := f.Line(line), int32(1)
	for offset, r := range text {
		if int32(offset) >= byteCol-1 {
			return col
		}
		col += unit.length(r)
	}
	return col + max(0, byteCol-1-int32(len(text)))
}

// ByteColumn converts a column in unit to bytes. A column past the end of the line gives its end.
func (f *File) ByteColumn(line, col int32, unit Unit) int32 {
	text := f.Line(line)
	end := int32(len(text)) + 1
	if unit == Bytes {
		return min(col, end)
	}
	for offset, r := range text {
		if col -= unit.length(r); col < 1 {
			return int32(offset) + 1
		}
	}
	return end
}
