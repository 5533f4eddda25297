package frontend

import "omplint/internal/ir"

// ErrorKind says why a file was not analysed.
type ErrorKind uint8

// The kinds of error.
const (
	NoClang        ErrorKind = iota // no usable libclang
	Unreadable                      // the source file is missing, or cannot be read
	Unsupported                     // Fortran, UTF-16 text, or C++ that imports a module
	TooLarge                        // past a limit on size
	BadFlags                        // Clang rejects a flag
	MissingHeader                   // an #include was not found
	Syntax                          // an error in the code or in a directive
	Crash                           // Clang or the worker died
	Timeout                         // past the limit on time
	MissingToolkit                  // a file of CUDA or HIP needs a part of the toolkit that is not installed, such as Thrust
)

// Error says why a file was not analysed, and what to do about it.
type Error struct {
	Kind   ErrorKind
	File   string  // the source file, absolute; empty for NoClang
	Span   ir.Span // the place of the fault, which may be in a header; not valid if there is none
	Cause  string
	Remedy string
}

func (e *Error) Error() string {
	text := e.Cause
	switch {
	case e.Span.IsValid():
		text = e.Span.String() + ": " + text
	case e.File != "":
		text = e.File + ": " + text
	}
	if e.Remedy != "" {
		text += "; " + e.Remedy
	}
	return text
}
