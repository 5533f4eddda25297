package frontend

import (
	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/marked"
)

// parse has libclang parse the source. If the file is being typed in, it then starts to parse the file's
// headers again, so that the next keystroke finds them parsed.
func (t *translation) parse(lib *clang.Library, src *marked.Source, args []string) (*clang.Unit, error) {
	in, parse := clang.Input{Path: src.Name, Text: src.Text, Args: args}, lib.Parse
	begun := t.ahead != nil && t.ahead.Suits(in)
	if begun {
		parse, t.ahead = t.ahead.Finish, nil
	}
	parsed, err := parse(in)
	// The next job will start with the text that this one started with, whatever it tried later.
	if t.parses++; t.Typing && (begun || t.parses == 1) {
		t.parseAhead(lib, src, args)
	}
	return parsed, err
}

func (t *translation) parseAhead(lib *clang.Library, src *marked.Source, args []string) {
	if t.ahead != nil {
		t.ahead.Abandon()
		t.ahead = nil
	}
	if headers, filler := src.Headers(); headers != nil {
		// A failure only costs time.
		t.ahead, _ = lib.ParseAhead(clang.Input{Path: src.Name, Text: headers, Args: args}, filler, t.scratch)
	}
}
