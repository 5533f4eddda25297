package lower

import (
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// atomic lowers the builtins behind <stdatomic.h>, and GCC's __atomic ones, as plain loads and stores, which
// is what they are to a single thread. It returns nil for any other expression.
func (b *builder) atomic(n *clang.Node, t *ctype) ir.Expr {
	start, _ := n.Extent()
	kids := operands(n) // the pointer, the memory order, and then the value
	if start < 0 || len(kids) < 2 || len(kids) > 3 || b.typeOf(kids[0]).elem == nil || !b.typeOf(kids[0]).elem.IsScalar() {
		return nil
	}
	name := b.text.word(start)
	operation, ok := strings.CutPrefix(name, "__c11_atomic_")
	if !ok {
		// GCC's forms without "_n" pass their values by address.
		operation, ok = strings.CutPrefix(name, "__atomic_")
		ok = ok && (strings.HasSuffix(operation, "_n") || strings.HasPrefix(operation, "fetch_"))
	}
	held, span := b.typeOf(kids[0]).elem, b.span(n)
	operation = strings.TrimSuffix(operation, "_n")
	op, combines := atomicUpdates[operation]
	isFollowed := combines && held.Kind == ir.Int || operation == "load" || operation == "store" || operation == "exchange" || operation == "init"
	if !ok || !isFollowed {
		return nil
	}
	address := b.newRegister(b.typeOf(kids[0]), span)
	b.set(address, b.value(kids[0]))
	result := b.unknown(t)
	if t.IsScalar() {
		old := b.newRegister(held, span)
		b.set(old, b.load(address.value(), held, span))
		result = old.value()
	}
	if operation != "load" {
		value := b.operand(kids[len(kids)-1], held)
		if combines {
			value = arithmetic(op, result, value, held)
		}
		b.emit(&ir.Store{Addr: address.value(), Value: value, Type: held.Type, Span: span})
	}
	return result
}

var atomicUpdates = map[string]ir.Op{"fetch_add": ir.Add, "fetch_sub": ir.Sub, "fetch_or": ir.Or, "fetch_and": ir.And, "fetch_xor": ir.Xor}
