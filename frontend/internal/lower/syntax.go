package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// operands returns the children of n that are expressions.
func operands(n *clang.Node) []*clang.Node {
	isOther := func(kid *clang.Node) bool { return !kid.Kind().IsExpr() }
	if !slices.ContainsFunc(n.Kids, isOther) {
		return n.Kids
	}
	return slices.DeleteFunc(slices.Clone(n.Kids), isOther)
}

// isStaticVariable reports whether decl is a variable of static storage. libclang gives the
// instantiation of a variable template no kind of its own.
func isStaticVariable(decl clang.Cursor) bool {
	return (decl.Kind() == clang.VarDecl || decl.Kind() == clang.UnexposedDecl) && decl.HasStaticStorage()
}

func isCast(kind clang.Kind) bool {
	return kind == clang.CStyleCastExpr || kind >= clang.StaticCastExpr && kind <= clang.FunctionalCastExpr
}

// inner returns the operand of parentheses, of a cast, or of what Clang wraps an expression in:
// an implicit cast, a temporary, a template argument. It returns nil for anything else.
func inner(n *clang.Node) *clang.Node {
	if len(n.Kids) == 0 {
		return nil
	}
	last := n.Kids[len(n.Kids)-1]
	switch kind := n.Kind(); {
	case !last.Kind().IsExpr():
	case kind == clang.ParenExpr, isCast(kind), kind == clang.UnexposedExpr && len(n.Kids) == 1:
		return last
	case kind == clang.DeclRefExpr:
		if decl := n.Referenced(); !decl.IsValid() || decl.Kind() == clang.NonTypeTemplateParameter {
			return last
		}
	}
	return nil
}

// strip returns n without the parentheses and implicit wrappers around it.
func strip(n *clang.Node) *clang.Node {
	for !isCast(n.Kind()) && inner(n) != nil {
		n = inner(n)
	}
	return n
}

func (u *unit) unaryOperator(n *clang.Node) (op string, postfix bool) {
	start, end := n.Extent()
	operandStart, operandEnd := n.Kids[0].Extent()
	switch {
	case start < 0:
		return "", false
	case start < operandStart:
		return u.text.operator(start), false
	case start > operandStart && u.text.startsWith(start, "!="): // C++20 makes !(a == b) of it
		return "!", false
	case end == operandEnd: // Clang wrote it: the address of a template argument, or a range's element
		if t := u.ctype(n.Type()); t.Kind == ir.Opaque || t.Kind == ir.Pointer && t.elem.sameAs(u.ctype(n.Kids[0].Type())) {
			return "&", false
		}
		return "*", false
	}
	return u.text.operator(end - 2), true
}

func (u *unit) binaryOperator(n *clang.Node) string {
	if op := n.BinaryOperator(); op != "" {
		return op
	}
	// Older versions leave it to the text. There the operands of a fold expression all come from one
	// pattern beside the "...", and its parentheses belong to no extent.
	_, end := n.Kids[0].Extent()
	if start, rightEnd := n.Kids[1].Extent(); start >= 0 && start < end {
		if u.text.next(rightEnd) == ')' {
			return u.text.operatorBefore(start)
		}
		return u.text.operator(rightEnd)
	}
	if dots := u.text.skip(u.text.skip(end) + len(u.text.operator(end))); u.text.startsWith(dots, "...") && u.text.next(dots+len("...")) == ')' {
		end = dots + len("...")
	}
	for u.text.next(end) == ')' {
		end = u.text.skip(end) + 1
	}
	return u.text.operator(end)
}

// selectedOperand returns the operand that _Generic or __builtin_choose_expr stands for, or nil.
func (u *unit) selectedOperand(n *clang.Node) *clang.Node {
	kids := operands(n)
	if n.Kind() == clang.GenericSelectionExpr && len(kids) > 1 {
		fits := slices.DeleteFunc(slices.Clone(kids[1:]), func(kid *clang.Node) bool { return kid.Type().Key() != n.Type().Key() })
		if len(fits) == 1 {
			return fits[0]
		}
	}
	if start, _ := n.Extent(); n.Kind() == clang.UnexposedExpr && len(kids) == 3 && u.text.word(start) == "__builtin_choose_expr" {
		return kids[1+oneIf(isZero(u.folded(kids[0])))]
	}
	return nil
}

// isLvalue reports whether n stands for existing storage. An implicit read of a scalar counts too,
// as libclang does not tell it from a change of qualifiers.
func (u *unit) isLvalue(n *clang.Node) bool {
	if operand := inner(n); operand != nil {
		t, from := u.typeOf(n), u.typeOf(operand)
		// A cast that is not to a reference has an implicit read for its operand.
		toReference := isCast(n.Kind()) && operand.Kind() != clang.UnexposedExpr && t.Kind != ir.Void && !from.isArray() && from.Kind != ir.Func
		return (t.sameAs(from) || t.class != nil && from.class != nil || t.isArray() && from.isArray() || toReference) && u.isLvalue(operand)
	}
	switch n.Kind() {
	case clang.DeclRefExpr, clang.MemberRefExpr:
		return n.Referenced().Kind() != clang.EnumConstantDecl
	case clang.SubscriptExpr, clang.StringLiteral, clang.CompoundLiteralExpr, clang.TypeidExpr:
		return true
	case clang.UnaryOperator:
		op, postfix := u.unaryOperator(n)
		return op == "*" || u.src.CPlusPlus && !postfix && (op == "++" || op == "--") || isWordByte((op + " ")[0]) && u.isLvalue(n.Kids[0])
	case clang.CompoundAssignOperator:
		return u.src.CPlusPlus
	case clang.BinaryOperator:
		op := u.binaryOperator(n)
		return op == ".*" || op == "->*" || op == "=" && (u.src.CPlusPlus || !u.typeOf(n).IsScalar()) || op == "," && u.isLvalue(n.Kids[1])
	case clang.ConditionalOperator:
		return u.src.CPlusPlus && u.isLvalue(n.Kids[1]) && u.isLvalue(n.Kids[2])
	case clang.CallExpr:
		return u.resolveCall(n).result.Reference
	default:
		return false
	}
}

func lastChild(decl clang.Cursor) clang.Cursor {
	if children := decl.Children(); len(children) > 0 {
		return children[len(children)-1]
	}
	return clang.Cursor{}
}

func lastExpression(decl clang.Cursor) clang.Cursor {
	if last := lastChild(decl); last.IsValid() && last.Kind().IsExpr() {
		return last
	}
	return clang.Cursor{}
}

// isClosure reports whether a record is a lambda's. libclang places that at the lambda's "[".
func (u *unit) isClosure(record clang.Cursor) bool { return u.text.next(record.Offset()) == '[' }
