package races

import (
	"hash/maphash"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// value is a number or a pointer.
type value struct {
	// exact is the integer, or the pointer's offset in its block. It is nil if that is not known.
	exact sym.Value
	block *block
	// digest is the same for two values with no exact that are computed in the same way.
	digest uint64
	source source
}

// source is a set of things that a value depends on. With none it is the same in all threads.
type source uint8

const (
	byTeam source = 1 << iota
	byThread
	byIteration
	// data has been read from an element that differs between threads, or is a computed floating-point number.
	data
	// lost may be anything, such as a function of the thread's number.
	lost
	// vague says that the digest tells nothing.
	vague
	// signal has been read in a way by which threads can tell each other when to go on.
	signal

	byIdentity = byTeam | byThread | byIteration
)

// isSameAs reports whether two values are known to be equal.
func (v value) isSameAs(w value) bool {
	return v.exact == w.exact && v.block == w.block && (v.exact != nil || v.digest == w.digest && (v.source|w.source)&(vague|lost) == 0)
}

// differsFrom reports whether two values are computed from different things, so that some input tells them apart.
func (v value) differsFrom(w value) bool {
	return !v.isSameAs(w) && (v.source|w.source)&(vague|lost) == 0
}

// isOnlyData reports whether v differs between threads by their data, and not by their numbers.
func (v value) isOnlyData() bool {
	return v.source&data != 0 && v.source&(lost|byIdentity) == 0 && v.block == nil
}

// isCaptured reports whether v is just what an atomic construct has read, and no sum with that.
func (v value) isCaptured() bool { return v == signalled }

// signalled is what a thread reads from storage by which others may signal to it.
var signalled = value{source: data | vague | signal}

// unknown returns a value of type t that has not been followed.
func unknown(t *ir.Type) value {
	if t.IsFloat() {
		return value{source: data | vague}
	}
	return value{source: lost}
}

// numbers does the arithmetic of one execution.
type numbers struct {
	*sym.Space
	seed    maphash.Seed
	symbols map[uint64]*sym.Atom
}

func newNumbers(space *sym.Space) numbers {
	return numbers{space, maphash.MakeSeed(), map[uint64]*sym.Atom{}}
}

func (n *numbers) constant(number int64) value { return value{exact: n.Int(number)} }

func (n *numbers) digestOfText(text string) uint64 { return maphash.String(n.seed, text) }

// digestOf names the outcome of an operation on two values.
func (n *numbers) digestOf(operation uint64, x, y value) uint64 {
	x.source, y.source = 0, 0
	type key struct {
		operation uint64
		x, y      value
	}
	return maphash.Comparable(n.seed, key{operation, x, y})
}

// The operations that are no ir.Op.
const (
	loading uint64 = 1<<8 + iota
	converting
)

// symbol returns the integer that stands for a digest.
func (n *numbers) symbol(digest uint64, name string) value {
	if n.symbols[digest] == nil {
		n.symbols[digest] = n.NewAtom(sym.Symbol, 0)
		n.symbols[digest].Name = name
	}
	return value{exact: n.symbols[digest].Value}
}

// opaque returns the outcome of an operation that is not worked out. An integer that is the same in all
// threads becomes a symbol.
func (n *numbers) opaque(operation uint64, x, y value, isFloat bool) value {
	v := value{digest: n.digestOf(operation, x, y), source: x.source | y.source}
	switch {
	case isFloat:
	case v.source == 0:
		return n.symbol(v.digest, "")
	case v.source&data == 0:
		v.source |= lost
	}
	return v
}

// apply returns x op y for integers and pointers.
func (x *execution) apply(p *path, op ir.Op, a, b value) value {
	v := value{source: a.source | b.source}
	switch {
	case a.block != nil && b.block == nil && (op == ir.Add || op == ir.Sub):
		v.block = a.block
	case a.block != nil && b.exact == x.Zero && (op == ir.Eq || op == ir.Ne):
		return x.testForNull(p, op, a)
	case a.block != b.block || a.block != nil && op != ir.Sub && !op.IsComparison():
		return value{source: v.source | lost}
	}
	switch {
	case a.exact == nil || b.exact == nil:
		if v.block == nil {
			v = x.opaque(uint64(op), a, b, false)
		}
		// Only one thread's number may equal the data.
		if (op == ir.Eq || op == ir.Ne) && v.source&byIdentity != 0 {
			v.source |= lost
		}
	case (op == ir.Div || op == ir.Rem) && a.source&byIdentity != 0 && a.exact.IsConst() && a.exact.Const >= 0 && sign(b.exact) > 0:
		// The first few elements of a flat index lie in the first row.
		p.assume(sym.Compare(ir.Lt, a.exact, b.exact))
		if v.exact = a.exact; op == ir.Div {
			v.exact = x.Zero
		}
	default:
		v.exact = sym.Apply(op, a.exact, b.exact)
	}
	return v
}

func (x *execution) testForNull(p *path, op ir.Op, pointer value) value {
	address := x.constant(1)
	if pointer.block.variable == nil {
		address = x.opaque(converting, value{block: pointer.block, source: pointer.block.source}, value{}, false)
	}
	return x.apply(p, op, address, x.constant(0))
}

// compareFloats gives a test and its negation the same symbol.
func (x *execution) compareFloats(p *path, op ir.Op, a, b value) value {
	switch op {
	case ir.Ne:
		return x.apply(p, ir.Eq, x.compareFloats(p, ir.Eq, a, b), x.constant(0))
	case ir.Ge:
		return x.apply(p, ir.Eq, x.compareFloats(p, ir.Lt, a, b), x.constant(0))
	case ir.Le:
		return x.compareFloats(p, ir.Ge, b, a)
	case ir.Gt:
		return x.compareFloats(p, ir.Lt, b, a)
	}
	outcome := x.opaque(uint64(op), a, b, false)
	if op == ir.Lt && outcome.source != 0 {
		// No program picks one thread by the order of two floating-point numbers.
		outcome.source = data | vague | outcome.source&signal
	}
	return outcome
}

// sign returns 1 or -1 if v grows or falls with all its symbols, and else 0.
func sign(v sym.Value) (sign int64) {
	for _, term := range v.Terms {
		own := min(max(term.Coef, -1), 1)
		if sign == -own {
			return 0
		}
		sign = own
	}
	return sign
}

// fit wraps a constant round as a type does.
func (n *numbers) fit(v value, t *ir.Type) value {
	const widest = 8
	if t == nil || t.Kind != ir.Int || t.Size <= 0 || t.Size >= widest || v.exact == nil || !v.exact.IsConst() || v.block != nil {
		return v
	}
	if spare := 64 - 8*t.Size; t.Unsigned {
		v.exact = n.Int(int64(uint64(v.exact.Const) << spare >> spare))
	} else {
		v.exact = n.Int(v.exact.Const << spare >> spare)
	}
	return v
}

// spell writes an integer as the user would, or returns "".
func spell(v value) string {
	if v.exact == nil || v.block != nil {
		return ""
	}
	return v.exact.Spell()
}
