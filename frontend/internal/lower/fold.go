package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

func constant(value int64) *ir.Const { return &ir.Const{Value: value} }

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func isZero(e ir.Expr) bool {
	c, ok := e.(*ir.Const)
	return ok && c.Value == 0
}

func (u *unit) unknown(t *ctype) ir.Expr { return &ir.Unknown{Type: t.Type} }

// wrap brings a value into the range of an integer type.
func wrap(value int64, t *ctype) int64 {
	if t.Kind != ir.Int || t.Size <= 0 || t.Size >= 8 {
		return value
	}
	spare := 64 - 8*t.Size
	if t.Unsigned {
		return int64(uint64(value) << spare >> spare)
	}
	return value << spare >> spare
}

// compare compares signed integers or pointers.
func compare(op ir.Op, x, y ir.Expr) ir.Expr {
	return arithmetic(op, x, y, &ctype{Type: &ir.Type{Kind: ir.Int}})
}

// arithmetic applies op to operands of type t, and folds constants.
func arithmetic(op ir.Op, x, y ir.Expr, t *ctype) ir.Expr {
	cx, xIsConst := x.(*ir.Const)
	cy, yIsConst := y.(*ir.Const)
	// Unsigned 64-bit numbers past the signed range do not fit a Const, but their bits do.
	if xIsConst && yIsConst && t.Kind != ir.Float {
		value, ok := fold(op, cx.Value, cy.Value)
		if t.Unsigned {
			var bits uint64
			bits, ok = fold(op, uint64(cx.Value), uint64(cy.Value))
			value = int64(bits)
		}
		if ok {
			return constant(wrap(value, t))
		}
	}
	return &ir.Binary{Op: op, X: x, Y: y, Float: t.Kind == ir.Float}
}

func fold[T int64 | uint64](op ir.Op, x, y T) (T, bool) {
	if (op == ir.Div || op == ir.Rem) && y == 0 || (op == ir.Shl || op == ir.Shr) && y < 0 {
		return 0, false
	}
	switch op {
	case ir.Add:
		return x + y, true
	case ir.Sub:
		return x - y, true
	case ir.Mul:
		return x * y, true
	case ir.Div:
		return x / y, true
	case ir.Rem:
		return x % y, true
	case ir.Shl:
		return x << y, true
	case ir.Shr:
		return x >> y, true
	case ir.And:
		return x & y, true
	case ir.Or:
		return x | y, true
	case ir.Xor:
		return x ^ y, true
	default:
		return T(oneIf([...]bool{x == y, x != y, x < y, x <= y, x > y, x >= y}[op-ir.Eq])), true
	}
}

// operatorOf returns the IR's operator for a spelling.
func operatorOf(spelling string) (ir.Op, bool) {
	for op := ir.Add; op <= ir.Ge; op++ {
		if op.String() == spelling {
			return op, true
		}
	}
	return 0, false
}

// evaluate returns what Clang folds n to, or nil.
func (u *unit) evaluate(n *clang.Node) ir.Expr {
	switch value, folded := n.Evaluate(); folded {
	case clang.FoldedInt:
		return constant(value)
	case clang.FoldedFloat:
		return &ir.Literal{Text: u.literalText(n), Type: u.typeOf(n).Type}
	default:
		return nil
	}
}

// folded returns what Clang folds n to, or an unknown value.
func (u *unit) folded(n *clang.Node) ir.Expr {
	if value := u.evaluate(n); value != nil {
		return value
	}
	return u.unknown(u.typeOf(n))
}

// literalText returns n as it is written, or "?" in a system header.
func (u *unit) literalText(n *clang.Node) string {
	if start, end := n.Extent(); !u.isSystemAt(start) {
		return string(u.text[start:end])
	}
	return "?"
}

// namedConstant returns the value of the enumerator or const variable that n names, or nil.
func (u *unit) namedConstant(n *clang.Node) ir.Expr {
	decl := n.Referenced()
	if decl.Kind() != clang.VarDecl && decl.Kind() != clang.EnumConstantDecl && !isStaticVariable(decl) {
		return nil
	}
	value, ok := u.constants[decl.Key()]
	if !ok {
		if t := u.ctype(decl.Type()); decl.Kind() == clang.EnumConstantDecl || t.Const && t.IsNumber() {
			value = u.evaluate(n)
		}
		u.constants[decl.Key()] = value
	}
	return value
}

// mayFold reports whether n names only constants and functions. Only then is it safe to ask Clang for its
// value, since Clang ignores side effects when it folds.
func (u *unit) mayFold(n *clang.Node) bool {
	return nil == n.Find(func(part *clang.Node) bool {
		switch part.Kind() {
		case clang.DeclRefExpr:
			return len(part.Kids) == 0 && !part.Referenced().Kind().IsFunction() && u.namedConstant(part) == nil
		case clang.MemberRefExpr, clang.ThisExpr, clang.LambdaExpr, clang.NewExpr, clang.StmtExpr:
			return true
		default:
			return false
		}
	})
}

// tokenText returns the tokens of n on one line, with single spaces.
func (b *builder) tokenText(n *clang.Node) string {
	start, end := n.Extent()
	if start < 0 || end < start {
		return ""
	}
	return lex.Split(string(b.text[start:end]), ir.Span{}).String()
}
