package align

import (
	"slices"
	"strconv"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/owner"
)

type reader struct {
	*state
	run     Run
	open    Opener
	project *owner.Project
	search  owner.SearchPath
	sources map[string]*source // by path as spelt; nil for a system header
	stack   []*inclusion
	line    int32
	tokens  int // of the user's, so far
	system  systemText
	draft   draft
	// printed holds Clang's pieces for the current stretch, and buffer their tokens.
	printed []Piece
	buffer  lex.Tokens
}

// inclusion is one pass through a file.
type inclusion struct {
	path    string
	source  *source // nil in a system header
	stretch int
	// isSystem says that Clang counts the rest of the file as a system header.
	isSystem bool
	// forced says that a flag includes the file.
	forced bool
	// lineShift turns the output's line numbers, which obey #line, into the file's own.
	lineShift int32
}

// Read splits the output into pieces. Its error is that of open, or ErrTooManyTokens.
func Read(output string, open Opener, project *owner.Project, search owner.SearchPath) (*Run, error) {
	r := &reader{
		state: newState(), open: open, project: project, search: search,
		sources: map[string]*source{}, stack: []*inclusion{{}}, draft: newDraft(),
	}
	for len(output) > 0 {
		if output[0] != '#' {
			if output = output[r.readCode(output):]; r.tokens > MaxTokens {
				return nil, ErrTooManyTokens
			}
			continue
		}
		var directive string
		directive, output, _ = strings.Cut(output, "\n")
		if err := r.readDirective(directive); err != nil {
			return nil, err
		}
	}
	r.endStretch()
	r.endSystem()
	r.run.UnifiedMemory, r.run.final = r.system.unifiedMemory, r.state
	if !r.inexact {
		r.run.Outline = r.draft.finish(r.counter, r.run.UnifiedMemory)
	}
	return &r.run, nil
}

func (r *reader) current() *inclusion { return r.stack[len(r.stack)-1] }

// readCode reads up to the next directive, and returns its offset.
func (r *reader) readCode(output string) int {
	in := r.current()
	if in.source == nil {
		end := len(output)
		if i := strings.Index(output, "\n#"); i >= 0 {
			end = i + 1
		}
		r.system.addCode(strings.TrimSpace(output[:end]))
		return end
	}
	counted := 0
	for s := (lex.Scanner{Text: output}); s.Next() && r.tokens <= MaxTokens; r.tokens++ {
		if s.First {
			r.line += int32(strings.Count(output[counted:s.Begin], "\n"))
			if counted = s.Begin; s.Begin > 0 && strings.HasPrefix(output[s.Begin-1:], "\n#") {
				return s.Begin
			}
			r.reachLine()
		}
		if n := len(r.printed); n == 0 || r.printed[n-1].Kind != Code {
			r.printed = append(r.printed, Piece{Kind: Code})
			r.buffer = slices.Grow(r.buffer, max(0, len(in.source.stretches[in.stretch].tokens)-len(r.buffer)))
		}
		token, piece := s.Token(), &r.printed[len(r.printed)-1]
		token.Span = lineSpan(in.source.file.Path, r.line+in.lineShift)
		r.buffer = append(r.buffer, token)
		piece.Tokens = r.buffer[len(r.buffer)-len(piece.Tokens)-1:]
	}
	return len(output)
}

// reachLine moves to the stretch that holds the current line.
func (r *reader) reachLine() {
	in := r.current()
	for in.stretch+1 < len(in.source.stretches) && in.source.stretches[in.stretch+1].directive[0].Span.Line < r.line+in.lineShift {
		r.endStretch()
		in.stretch++
	}
}

// endStretch adds the pieces that Clang has printed since the last call.
func (r *reader) endStretch() {
	if len(r.printed) == 0 {
		return
	}
	in := r.current()
	r.spelt = in.path
	pieces := r.predict(in.source.stretches[in.stretch].tokens)
	if !samePieces(pieces, r.printed) {
		pieces, r.inexact = borrowSpans(r.printed, pieces), true
	}
	r.endSystem()
	r.run.Pieces = append(r.run.Pieces, r.expandOpenACC(pieces)...)
	r.draft.addStretch(in.source, in.stretch)
	r.printed, r.buffer = r.printed[:0], r.buffer[:0]
}

func (r *reader) endSystem() {
	if text := r.system.take(); text != "" {
		r.run.Pieces = append(r.run.Pieces, Piece{Kind: System, Text: text})
		r.draft.addSystem()
	}
}

func (r *reader) readDirective(directive string) error {
	name, rest, _ := strings.Cut(directive[1:], " ")
	in := r.current()
	switch name {
	case "":
		return r.readLineMarker(rest)
	case "define", "undef":
		r.endStretch()
		r.draft.addMacro(directive, r.applyMacroLine(directive), in.source != nil || in.path == "")
	case "include", "include_next", "import", "__include_macros":
		if end := strings.LastIndex(rest, " /* clang -E"); end > 2 {
			r.run.Includes = append(r.run.Includes, Include{in.path, rest[1 : end-1], rest[0] == '"'})
		}
	case "pragma":
		if in.source == nil {
			r.system.addPragma(rest)
			break
		}
		span := lineSpan(in.source.file.Path, r.line+in.lineShift)
		if tokens := lex.Split(rest, span); !isPreprocessorPragma(tokens) {
			r.reachLine()
			r.printed = append(r.printed, Piece{Kind: Pragma, Span: span, Tokens: tokens})
		}
	}
	r.line++
	return nil
}

// readLineMarker reads `12 "path" 1 3`, where 1 enters a file, 2 returns to one, and 3 says that
// it is a system header.
func (r *reader) readLineMarker(marker string) error {
	number, rest, _ := strings.Cut(marker, " ")
	end := strings.LastIndexByte(rest, '"') + 1
	line, err := strconv.ParseInt(number, 10, 32)
	if err != nil || end == 0 {
		return nil // no marker, but a "#" that some macro produced
	}
	r.line = int32(line)
	flags, in := rest[end:], r.current()
	system := strings.Contains(flags, "3")
	switch {
	case strings.HasPrefix(flags, " 1") || len(r.stack) == 1:
		r.endStretch()
		path, _ := strconv.Unquote(rest[:end])
		return r.enter(path, system)
	case strings.HasPrefix(flags, " 2") && len(r.stack) > 2:
		r.endStretch()
		r.stack = r.stack[:len(r.stack)-1]
	case in.source == nil:
	case system && !in.isSystem && len(r.stack) > 2: // after "#pragma GCC system_header"
		r.endStretch()
		// CMake puts that pragma in the forced header through which it precompiles the user's.
		if in.isSystem = true; !in.forced && !r.project.Owns(in.path) {
			in.source = nil
		}
	case in.source.renumbers:
		r.renumber(number)
	}
	return nil
}

// renumber notes a line marker that a #line directive may have caused.
func (r *reader) renumber(number string) {
	in := r.current()
	for i := in.stretch + 1; i < len(in.source.stretches); i++ {
		if d := in.source.stretches[i].directive; d.HasPrefix("#", "line", number) || d.HasPrefix("#", number) {
			r.endStretch()
			in.stretch, in.lineShift, r.inexact = i, d[0].Span.Line+1-r.line, true
			return
		}
	}
}

func (r *reader) enter(path string, isSystem bool) error {
	if strings.HasPrefix(path, "<") { // "<built-in>" and the like
		r.stack = append(r.stack, &inclusion{})
		return nil
	}
	includer := r.current()
	isOwn := !isSystem || r.project.Owns(path)
	inherits := !isOwn && includer.source != nil && includer.isSystem && !r.search.IsSystem(path)
	src, seen := r.sources[path]
	if !seen && (isOwn || inherits) {
		file, err := r.open(path)
		if err != nil && !isSystem { // one that is too large, or that only a line marker names, stays a system header
			return err
		}
		if file != nil && (isOwn || !saysSystemHeader(file)) {
			src = r.run.addSource(r.state, path, file)
			r.run.Own = append(r.run.Own, path)
		}
	}
	if r.sources[path] = src; src != nil {
		r.draft.addInclusion(src)
	} else if !seen {
		r.run.System = append(r.run.System, path)
	}
	if !isOwn && !inherits {
		src = nil
	}
	r.stack = append(r.stack, &inclusion{path: path, source: src, isSystem: isSystem, forced: includer.path == ""})
	return nil
}

// saysSystemHeader looks for the pragma, which leaves no trace in a file that Clang has marked already.
func saysSystemHeader(file *lex.File) bool {
	for i := range file.Tokens {
		if rest := file.Tokens[i:]; rest.HasPrefix("#", "pragma") && rest.At(3) == "system_header" {
			return true
		}
	}
	return false
}
