package frontend

import (
	"bytes"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/flags"
	"omplint/frontend/internal/modules"
)

// chooseStandard gives C++20 to a module unit whose command names no standard.
func (t *translation) chooseStandard() {
	set := &t.Job.Flags
	if set.Language != flags.CPlusPlus || set.Standard != "" {
		return
	}
	// The preprocessing will report a file that cannot be read.
	if file, _ := t.open(t.Job.File); file != nil && modules.Declared(file) {
		set.Standard = "gnu++20"
	}
}

// flatten makes ordinary code of a module unit.
func (t *translation) flatten(pieces []align.Piece) []align.Piece {
	if t.Job.Flags.Language != flags.CPlusPlus {
		return pieces
	}
	return modules.Flatten(pieces)
}

// blameModules rewords a failure whose line, given here, needs a compiled interface. Clang's own
// words for that differ with its version and the standard, and mostly point elsewhere.
func (t *translation) blameModules(failure *Error, line string) *Error {
	need, ok := modules.NeedOn(line)
	if !ok || t.Job.Flags.Language != flags.CPlusPlus {
		return failure
	}
	const orExclude = ", or exclude the file in .omplint.toml"
	failure.Kind, failure.Remedy = Unsupported, "move the code that offloads to a file or a module interface that imports nothing"+orExclude
	switch need.Use {
	case modules.Import:
		failure.Cause = "the file imports '" + need.Name + "'"
	case modules.Implementation:
		failure.Cause = "the file implements the module '" + need.Name + "', and so imports its interface"
	case modules.HeaderUnit:
		failure.Cause, failure.Remedy = "the file imports the header unit "+need.Name, "write #include "+need.Name+" instead"+orExclude
	}
	failure.Cause += "; omplint cannot read compiled C++20 modules"
	return failure
}

// lineAround returns the line of a text that holds an offset, or nothing for a negative one.
func lineAround(text []byte, offset int) string {
	if offset < 0 {
		return ""
	}
	offset = min(offset, len(text))
	line, _, _ := bytes.Cut(text[bytes.LastIndexByte(text[:offset], '\n')+1:], []byte("\n"))
	return string(line)
}
