package sym

import "omplint/internal/ir"

// Flags says what a value depends on. An operation has the flags of its operands.
type Flags uint8

// The flags.
const (
	// Varying differs between the passes of a summarised loop or the threads of a kernel.
	Varying Flags = 1 << iota
	// Passing differs between the passes of a loop that is followed pass by pass.
	Passing
	// Derived is the outcome of a summarised loop, and so related to what the loop wrote.
	Derived
	// Havoc marks a value that was lost, and may be related to anything.
	Havoc
	// Sibling marks the offset in a pointer to some other element's storage, where one element stands for all.
	// It always comes with Havoc.
	Sibling
)

// Kind says what an atom is.
type Kind uint8

// The kinds of atom.
const (
	Symbol    Kind = iota
	Undefined      // what storage holds before it is written
	Counter        // takes each value from Lo to Hi
	Operation      // X Op Y
	Test           // X >= 0 or X == 0, by Op
	Choice         // If ? X : Y
	Float          // the floating-point number Number
	Pair           // X and Y side by side, in a Key
)

// Atom is a value that arithmetic cannot take apart.
type Atom struct {
	ID    uint32
	Kind  Kind
	Flags Flags
	// Value is the atom as a polynomial.
	Value Value
	Name  string
	// Address says that the atom is a pointer, and Bool that it is 0 or 1.
	Address, Bool bool
	// Handle says that it names a queue, an event or a graph, so that only its identity matters.
	Handle bool
	// Odd says that the atom is an odd number, and ParityMatters that some value has depended on that.
	Odd, ParityMatters bool
	// Unit says that it is the counter of a kernel's teams or threads.
	Unit bool
	// CallersMayTest says that it is an argument which the program's own callers may have tested.
	CallersMayTest bool
	// Unlikely says that it tests for one special value, and is assumed to fail. See Grant.
	Unlikely bool
	// FromFloat says that it is the integer part of a floating-point number which is not followed.
	FromFloat bool
	// Status says that it is the result of a library's call, which is 0 unless that fails.
	Status bool
	// ChecksStatus says that it is the result of a function that was given a Status, and was not followed.
	ChecksStatus bool

	Op       ir.Op
	If, X, Y Value
	Number   float64
	// Lo and Hi are inclusive bounds, or nil. Reach is set if the atom stands for more values than it can have
	// itself, as a loop's middle pass does, and is the greatest of them.
	Lo, Hi, Reach Value

	depth int
	// arguments is set if it is an unknown function of those.
	arguments *[]Value
	// enumerators is set if it is read as an enumeration.
	enumerators *[]int64
	// minuend and subtrahend are n and m, if the atom stands for a length n - m.
	minuend, subtrahend *Atom
	// The rest is the storage of Value, which saves four allocations.
	poly  Poly
	term  [1]Term
	alone Product
	self  [1]*Atom
}

type operation struct {
	kind       Kind
	op         ir.Op
	cond, x, y Value
}

// Operations that nest deeper are not looked into.
const maxDepth = 8

// NewAtom returns an atom that is unlike every other.
func (s *Space) NewAtom(kind Kind, flags Flags) *Atom {
	s.lastID++
	a := &Atom{ID: s.lastID, Kind: kind, Flags: flags}
	a.self[0] = a
	a.alone = Product{Atoms: a.self[:], id: a.ID}
	a.term[0] = Term{1, &a.alone}
	a.poly = Poly{Terms: a.term[:], Flags: flags, space: s}
	a.Value = &a.poly
	return a
}

// NewBool returns a condition that is unlike every other.
func (s *Space) NewBool(flags Flags) Value {
	a := s.NewAtom(Symbol, flags)
	a.Bool, a.Lo, a.Hi = true, s.Zero, s.One
	return a.Value
}

// Float returns a floating-point number.
func (s *Space) Float(number float64) Value {
	a := s.floats[number]
	if a == nil {
		a = s.NewAtom(Float, 0)
		a.Number = number
		s.floats[number] = a
	}
	return a.Value
}

func (s *Space) compound(key operation) *Atom {
	if a := s.operations[key]; a != nil {
		return a
	}
	var flags Flags
	depth := 0
	for _, operand := range [...]Value{key.cond, key.x, key.y} {
		if operand != nil {
			flags |= operand.Flags
			depth = max(depth, operand.depth())
		}
	}
	a := s.NewAtom(key.kind, flags)
	a.Op, a.If, a.X, a.Y, a.depth = key.op, key.cond, key.x, key.y, depth+1
	s.operations[key] = a
	return a
}

func (v *Poly) depth() (depth int) {
	for _, t := range v.Terms {
		for _, a := range t.Atoms {
			depth = max(depth, a.depth)
		}
	}
	return depth
}

func (s *Space) operation(op ir.Op, x, y Value) *Atom {
	return s.compound(operation{kind: Operation, op: op, x: x, y: y})
}

// MayBeHandle reports whether a is a handle, or a choice of which one arm is.
func (a *Atom) MayBeHandle() bool {
	isHandle := func(arm Value) bool { return arm.Atom() != nil && arm.Atom().MayBeHandle() }
	return a.Handle || a.Kind == Choice && (isHandle(a.X) || isHandle(a.Y))
}
