package machine

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// Origin is the text that makes an access, and how it does.
type Origin struct {
	Span ir.Span
	Addr ir.Expr // may be nil
	// Padded says that an aggregate is copied whole, so that its unwritten parts do no harm.
	Padded bool
	// AnySpace says that a library makes the access, and takes device addresses too.
	AnySpace bool
	// Possible says that it need not happen at all, so that it is no evidence of anything.
	Possible bool
	// Volatile says that its type is volatile.
	Volatile bool
	// StoresConstant says that it is the assignment of a literal.
	StoresConstant bool
	// Unchanged says that it stores the very value that is there already.
	Unchanged bool
	// Fill is set if it stores that one number wherever it writes. For zeros of any type it is 0.
	Fill sym.Value
	// CopiedTo is where a read that only copies puts its bytes.
	CopiedTo *memory.Object
	// When is a condition without which it does not happen, or nil.
	When sym.Value
	// Rows is set if it touches only some rows between its first and its last byte.
	Rows *Rows
}

// Rows is Count runs of Width bytes, which start Pitch bytes apart.
type Rows struct{ Width, Pitch, Count sym.Value }

// Buffer is Size bytes at an address, or an unknown stretch if Size is nil.
type Buffer struct {
	Address, Size sym.Value
	Origin
}

// Access is a read or a write.
type Access struct {
	Origin
	Object       *memory.Object
	Offset, Size sym.Value
	Write        bool
	// AnyCopy says that a kernel makes it through a host address, for which no device copy is known.
	AnyCopy bool

	// The rest is where it was made.
	Branch    *constraint.Branch
	Loop      *Loop
	Frame     *point.Frame
	Exclusive bool
}

// Summary is a kernel or a nest of loops that is run once, for an arbitrary thread or pass. Its
// accesses are kept, and are swept over all threads and passes when it ends.
type Summary struct {
	Start    *constraint.Branch
	Accesses []Access
	// Abandoned says that it met something that must be followed pass by pass.
	Abandoned bool
	// ReadsInputs says that the host reads data of which a device has been given a copy.
	ReadsInputs bool
	// WritesArray says that the host writes elements of any array.
	WritesArray bool
}
