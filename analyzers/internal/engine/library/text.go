package library

import (
	"hash/fnv"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// textOf returns a number that stands for the C string at a pointer. That of a literal is a constant,
// so a string that equals one literal differs from all others.
func (c *operands) textOf(s *machine.State, pointer sym.Value) sym.Value {
	pointer = s.Facts.Simplify(pointer)
	if a := pointer.Atom(); a != nil && a.Kind == sym.Choice && !a.X.IsConst() && !a.Y.IsConst() {
		return sym.Choose(a.If, c.textOf(s, a.X), c.textOf(s, a.Y))
	}
	o, offset := s.Resolve(pointer)
	if o == nil {
		return c.resultOf("text", false, pointer)
	}
	if o.Constant != nil && offset == c.Zero {
		hash := fnv.New32a()
		hash.Write([]byte(o.Constant.Text))
		return c.Int(int64(hash.Sum32()))
	}
	// A read that is longer than any string gives a new unknown after each write to a character.
	const longest = 1 << 20
	return c.resultOf("text", false, s.Read(o, offset, longest, false), pointer)
}

// resultOf returns the unknown that a function of some name always gives for some arguments.
func (c *operands) resultOf(function string, isPointer bool, arguments ...sym.Value) sym.Value {
	key := c.Key(arguments...)
	result := c.Heap.NumberIn(c.state(function), key, key.Flags&(sym.Havoc|sym.Derived)).Atom()
	if result.Address = isPointer; isPointer {
		c.Heap.Explain(result.Value, c.call.Loss(event.Modelled))
	}
	result.ResultOf(arguments...)
	return result.Value
}
