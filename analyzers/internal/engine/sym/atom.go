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
	// Sibling marks the offset in a pointer that leads to the like of an object: the storage of some
	// other element, where one stands for all. It goes with Havoc.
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
	// Vetted says that it is an argument which the program's own callers may have tested.
	Vetted bool
	// Unlikely says that it is a test for a special value, which is granted to fail.
	Unlikely bool
	// FromFloat says that it is the integer part of a floating-point number which is not followed.
	FromFloat bool
	// Status says that it is the result of a library's call, which is 0 unless that fails.
	Status bool

	Op       ir.Op
	If, X, Y Value
	Number   float64
	// Lo and Hi are inclusive bounds, or nil. Reach, if set, is the greatest of the values that
	// the atom stands for, where that is more than the one value that it has.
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

// Apply returns x op y for integers and pointers.
func Apply(op ir.Op, x, y Value) Value {
	s := x.space
	shifts := y.IsConst() && y.Const >= 0 && y.Const < 63
	switch {
	case op.IsComparison():
		return Compare(op, x, y)
	case len(x.Terms)+len(y.Terms) > maxTerms:
	case op == ir.Add:
		return x.Add(y)
	case op == ir.Sub:
		return x.Sub(y)
	case op == ir.Mul:
		return x.Mul(y)
	case op == ir.Div:
		return x.Div(y)
	case op == ir.Rem:
		return x.Rem(y)
	case op == ir.Shl && shifts:
		return x.Times(1 << y.Const)
	case op == ir.Shr && shifts && x.IsConst():
		return s.Int(x.Const >> y.Const)
	case op == ir.Shr && shifts:
		return x.Div(s.Int(1 << y.Const))
	case op == ir.And || op == ir.Or || op == ir.Xor:
		return bitwise(op, x, y)
	}
	return s.operation(op, x, y).Value
}

// Div returns v / w, taking both to be positive unless they are constants.
func (v *Poly) Div(w Value) Value {
	s := v.space
	if v.IsConst() && w.IsConst() && w.Const != 0 {
		return s.Int(v.Const / w.Const)
	}
	if quotient, ok := v.Exact(w); ok {
		return quotient
	}
	if quotient, ok := v.Plus(-v.Const).Exact(w); ok && w.IsConst() && w.Const > 0 {
		return quotient.Plus(floorDiv(v.Const, w.Const))
	}
	if quotient, ok := v.Plus(1).Exact(w); ok && !w.IsConst() {
		return quotient.Plus(-1)
	}
	return s.operation(ir.Div, v, w).Value
}

// Rem returns v % w, taking both to be positive unless they are constants.
func (v *Poly) Rem(w Value) Value {
	s := v.space
	if v.IsConst() && w.IsConst() && w.Const != 0 {
		return s.Int(v.Const % w.Const)
	}
	if w.IsConst() && w.Const > 0 {
		v = v.reduce(w.Const)
		if v.IsConst() {
			return v
		}
		if w.Const == 2 && v.Const == 1 {
			return s.One.Sub(v.Plus(-1).Rem(w))
		}
	}
	a := s.operation(ir.Rem, v, w)
	a.Lo, a.Hi = s.Zero, w.Plus(-1)
	return a.Value
}

func (v *Poly) reduce(modulus int64) Value {
	if modulus == 2 {
		v = v.Replace(func(a *Atom) Value {
			if a.Odd {
				a.ParityMatters = true
				return v.space.One
			}
			return a.Value
		})
	}
	var terms []Term
	for _, t := range v.Terms {
		if t.Coef -= floorDiv(t.Coef, modulus) * modulus; t.Coef != 0 {
			terms = append(terms, t)
		}
	}
	return v.space.intern(v.Const-floorDiv(v.Const, modulus)*modulus, terms)
}

func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

func bitwise(op ir.Op, x, y Value) Value {
	s := x.space
	if x.IsConst() {
		x, y = y, x
	}
	switch both := x.IsBool() && y.IsBool(); {
	case x.IsConst() && op == ir.And:
		return s.Int(x.Const & y.Const)
	case x.IsConst() && op == ir.Or:
		return s.Int(x.Const | y.Const)
	case x.IsConst():
		return s.Int(x.Const ^ y.Const)
	case both && op == ir.And:
		return And(x, y)
	case both && op == ir.Or:
		return Or(x, y)
	case both:
		return Choose(x, Not(y), y)
	case y == s.Zero && op != ir.And:
		return x
	case op == ir.And && y.IsConst() && y.Const < 0 && x.Base() != nil:
		// An address that is rounded down stays in its block.
		return x.Sub(bitwise(op, x, s.Int(^y.Const)))
	case op == ir.And && y.IsConst() && y.Const >= 0 && y.Const&(y.Const+1) == 0 && y.Const < 1<<31-1:
		return x.Rem(y.Plus(1))
	}
	a := s.operation(op, x, y)
	if op == ir.And && y.IsConst() && y.Const > 0 {
		a.Lo, a.Hi = s.Zero, y
	}
	return a.Value
}

// CompareFloats returns the condition x op y for floating-point numbers.
func CompareFloats(op ir.Op, x, y Value) Value {
	s := x.space
	a, b := x.Atom(), y.Atom()
	constant := a != nil && b != nil && a.Kind == Float && b.Kind == Float
	switch {
	case constant:
		order := int64(0)
		if a.Number < b.Number {
			order = -1
		} else if a.Number > b.Number {
			order = 1
		}
		return Compare(op, s.Int(order), s.Zero)
	case op == ir.Ne:
		return Not(CompareFloats(ir.Eq, x, y))
	case op == ir.Ge:
		return Not(CompareFloats(ir.Lt, x, y))
	case op == ir.Le:
		return Not(CompareFloats(ir.Lt, y, x))
	case op == ir.Gt:
		return CompareFloats(ir.Lt, y, x)
	}
	result := s.compound(operation{kind: Symbol, op: op, x: x, y: y})
	result.Bool, result.Lo, result.Hi = true, s.Zero, s.One
	return result.Value
}

// Convert returns v as a floating-point number, or else as an integer.
func Convert(v Value, toFloat bool) Value {
	a := v.Atom()
	switch {
	case toFloat && v.IsConst():
		return v.space.Float(float64(v.Const))
	case !toFloat && a != nil && a.Kind == Float:
		return v.space.Int(int64(a.Number))
	}
	return v.space.compound(operation{kind: Symbol, x: v}).Value
}

// MayBeHandle reports whether a is a handle, or a choice of which one arm is.
func (a *Atom) MayBeHandle() bool {
	isHandle := func(arm Value) bool { return arm.Atom() != nil && arm.Atom().MayBeHandle() }
	return a.Handle || a.Kind == Choice && (isHandle(a.X) || isHandle(a.Y))
}
