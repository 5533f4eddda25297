package clang

import "regexp"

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
	maxErrors     = 200
	maxNotes      = 20
)

// harmless matches the errors that leave the tree as it should be.
var harmless = regexp.MustCompile(
	// Only a linker would miss the definition, and system headers come without most of theirs.
	`is used but not defined in this translation unit|` +
		// nvcc accepts the rest. CUDA 13's own library has such deduction guides.
		`deduction guides may only be annotated with|` +
		`^reference to __(device|host)__ (function|variable) .* in __host__ __device__ function$`)

func (u *Unit) firstError() (first *Diagnostic) {
	last, count := &first, 0
	for i := uint32(0); i < u.lib.numDiagnostics(u.handle) && count < maxErrors; i++ {
		handle := u.lib.getDiagnostic(u.handle, i)
		if u.lib.diagnosticSeverity(handle) >= severityError {
			if d := u.diagnostic(handle); !harmless.MatchString(d.Message) {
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
	for i := range min(lib.numDiagnosticsInSet(notes), maxNotes) {
		d.Notes = append(d.Notes, lib.take(lib.diagnosticSpelling(lib.diagnosticInSet(notes, i))))
	}
	return d
}
