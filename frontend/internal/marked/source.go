// Package marked describes the text that libclang parses: a preprocessed source file in which
// each directive has become ordinary C or C++, a marker, so that Clang resolves and types
// the directive's expressions and shows its body. So
//
//	#pragma omp target map(to: a[1:n]) if(big)
//	work();
//
// becomes
//
//	if (0) { (a[1]); (1); (n); (big); } else
//	work();
//
// Everything is known by its byte offset in the text, which a template's instantiations share
// with their pattern.
package marked

import (
	"bytes"
	"hash/crc32"
	"slices"
	"sort"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// Source is one source file, ready for libclang.
type Source struct {
	Path string // the user's source file, absolute and clean
	// Name is the unsaved file as which Text is parsed.
	Name      string
	Text      []byte
	CPlusPlus bool
	// OpenACC is the build's. While it is on, calls of its routines stand for directives.
	OpenACC ir.OpenACCFlag

	// Markers holds the executable directives by the offset of the marker's "if".
	Markers map[int]*Marker
	// Attributes, Mappers and Variants hold the declarative directives by the offset of the name
	// that each one's marker declares. These names start with Prefix.
	Attributes map[int]Attribute
	Mappers    map[int]Mapper
	Variants   map[int]Variant
	Bindings   []Binding
	// DeviceRanges holds what lies between begin and end declare target.
	DeviceRanges []Range
	// Optional holds text that valid code can make invalid, such as a marker that names an
	// overloaded function or a variant for another processor. Inner ranges come first.
	Optional []Range

	// SystemRanges holds the stretches that come from system headers, in order.
	SystemRanges []Range
	// Origins holds the tokens of the rest, in order.
	Origins []Origin
}

// Prefix starts the name of everything that a marker declares.
const Prefix = "__omplint_"

// Line markers stand around each of the SystemRanges, since Clang is more lenient in system headers.
const (
	EnterSystem = "\n# 1 \"system\" 3\n"
	LeaveSystem = "\n# 1 \"source\"\n"
)

// Range is the bytes from Begin up to, not including, End.
type Range struct{ Begin, End int }

func (r Range) contains(offset int) bool { return r.Begin <= offset && offset < r.End }

// Origin ties the token at Offset to the user's text that it came from.
type Origin struct {
	Offset int
	Span   ir.Span
}

// IsSystem reports whether the byte at offset comes from a system header.
func (s *Source) IsSystem(offset int) bool {
	i := sort.Search(len(s.SystemRanges), func(i int) bool { return s.SystemRanges[i].End > offset })
	return i < len(s.SystemRanges) && s.SystemRanges[i].Begin <= offset
}

// OnDevice reports whether the byte at offset lies between begin and end declare target.
func (s *Source) OnDevice(offset int) bool {
	return slices.ContainsFunc(s.DeviceRanges, func(r Range) bool { return r.contains(offset) })
}

// Blank replaces the optional text around offset by spaces, and reports whether there was any.
func (s *Source) Blank(offset int) bool {
	for i, r := range s.Optional {
		if r.contains(offset) {
			copy(s.Text[r.Begin:], bytes.Repeat([]byte{' '}, r.End-r.Begin))
			s.Optional = slices.Delete(s.Optional, i, i+1)
			return true
		}
	}
	return false
}

// Span returns the user's text for the tokens from begin up to end, or for the one token at begin
// if end is not past it. The span is not valid in a system header.
func (s *Source) Span(begin, end int) ir.Span {
	first := s.originAt(begin)
	if first < 0 || s.IsSystem(begin) {
		return ir.Span{}
	}
	return lex.Join(s.Origins[first].Span, s.Origins[max(first, s.originAt(end-1))].Span)
}

// originAt returns the index of the last token that starts at or before offset, or -1.
func (s *Source) originAt(offset int) int {
	return sort.Search(len(s.Origins), func(i int) bool { return s.Origins[i].Offset > offset }) - 1
}

// Checksum tells apart the texts that different flags make of one file. System headers do not count.
func (s *Source) Checksum() (sum uint32) {
	for i, o := range s.Origins {
		token := s.Text[o.Offset:]
		if i+1 < len(s.Origins) {
			token = s.Text[o.Offset:s.Origins[i+1].Offset]
		}
		if end := bytes.IndexAny(token, " \n"); end >= 0 {
			token = token[:end]
		}
		sum = crc32.Update(sum, crc32.IEEETable, token)
	}
	return sum
}

// Headers returns the text before the first token of the source file itself, and a filler that is as
// long and ends on the same line, but holds no tokens. Both are nil if no system header is in it.
func (s *Source) Headers() (text, filler []byte) {
	first := slices.IndexFunc(s.Origins, func(o Origin) bool { return o.Span.File == s.Path })
	if first < 0 {
		return nil, nil
	}
	text = s.Text[:s.Origins[first].Offset]
	before := sort.Search(len(s.SystemRanges), func(i int) bool { return s.SystemRanges[i].End > len(text) })
	if before == 0 {
		return nil, nil
	}
	marker := s.SystemRanges[before-1].End
	filler = bytes.Repeat([]byte{' '}, len(text))
	for i := marker + copy(filler[marker:], LeaveSystem); i < len(text); i++ {
		if text[i] == '\n' || text[i] == '\r' {
			filler[i] = text[i]
		}
	}
	return text, filler
}
