package clang

import "strings"

// Diagnostic is an error that Clang found.
type Diagnostic struct {
	Message string
	// Offset is the place in Input.Text, or -1 if the error is not there.
	Offset int
	// Begin and End bound the first stretch that Clang underlines, and are -1 if there is none.
	Begin, End int
	Notes      []string
	// Next is the following error, or nil.
	Next *Diagnostic
}

func (d *Diagnostic) Error() string { return d.Message }

const (
	severityError = 3
	mostErrors    = 200
	mostNotes     = 20
)

func (u *Unit) firstError() (first *Diagnostic) {
	last, count := &first, 0
	for i := uint32(0); i < u.lib.numDiagnostics(u.handle) && count < mostErrors; i++ {
		handle := u.lib.getDiagnostic(u.handle, i)
		if u.lib.diagnosticSeverity(handle) >= severityError {
			// Only a linker would miss the definition, and system headers come without most of theirs.
			if d := u.diagnostic(handle); !strings.Contains(d.Message, "is used but not defined in this translation unit") {
				*last, last, count = d, &d.Next, count+1
			}
		}
		u.lib.disposeDiagnostic(handle)
	}
	return first
}

func (u *Unit) diagnostic(handle uintptr) *Diagnostic {
	lib, underlined := u.lib, u.lib.diagnosticRange(handle, 0)
	d := &Diagnostic{
		Message: lib.take(lib.diagnosticSpelling(handle)), Offset: u.offset(lib.diagnosticLocation(handle).raw),
		Begin: u.offset(underlined.begin), End: u.offset(underlined.end),
	}
	notes := lib.childDiagnostics(handle)
	for i := range min(lib.numDiagnosticsInSet(notes), mostNotes) {
		d.Notes = append(d.Notes, lib.take(lib.diagnosticSpelling(lib.diagnosticInSet(notes, i))))
	}
	return d
}
