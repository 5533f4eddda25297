package model

import (
	"slices"
	"strings"

	"omplint/internal/ir"
)

// typeQuestions lists the functions that the callee's declaration answers.
func typeQuestions() []string {
	return []string{"is", "given", "element_size", "default_policy", "type_size", "alternative"}
}

func (c *compiler) askType(b bound) Expr {
	operands := 1
	if b.word == "alternative" {
		operands = 2
	}
	checkCount(b, operands)
	t, isParameter := c.typeOf(b.kid(0))
	if c.callee == nil {
		return Call{Builtin: Any}
	}
	switch b.word {
	case "given":
		return boolean(t != nil || !isParameter)
	case "element_size":
		return elementSize(t)
	case "type_size":
		return sizeOf(t)
	case "alternative":
		value, _ := c.typeOf(b.kid(1))
		return Number{int64(slices.IndexFunc(templateArgs(t), func(arg *ir.Type) bool { return value != nil && arg.ValueName() == value.ValueName() }))}
	case "default_policy":
		args := templateArgs(t)
		return boolean(len(args) == 0 || !slices.ContainsFunc(args[1:], isOutsideStd))
	}
	return boolean(b.pattern.matches(t, c.callee))
}

// typeOf returns the type that a question is about: an operand's, or for argument(x, k) the k-th
// template argument of x's class. It may be nil.
func (c *compiler) typeOf(b bound) (t *ir.Type, isParameter bool) {
	if b = c.expand(b); b.form == callForm && b.word == "argument" {
		checkCount(b, 2)
		class, _ := c.typeOf(b.kid(0))
		if k, ok := c.expr(b.kid(1)).(Number); ok && k.Value >= 0 && k.Value < int64(len(templateArgs(class))) {
			t = templateArgs(class)[k.Value]
		}
		return t, false
	}
	subject := c.expr(b)
	if _, isParameter = subject.(Arg); c.callee != nil {
		t = c.declaredType(subject)
	}
	return t, isParameter
}

// declaredType returns nil for what is not in the callee's declaration.
func (c *compiler) declaredType(subject Expr) *ir.Type {
	switch subject := subject.(type) {
	case Arg:
		return paramType(c.callee, subject)
	case Result:
		return c.callee.Result
	case This:
		if classOf(c.callee) != nil {
			return c.callee.Params[0]
		}
	}
	return nil
}

func elementSize(container *ir.Type) Expr {
	t := firstTemplateArg(container)
	if t != nil && t.Kind == ir.Array && t.Size == ir.UnknownSize {
		t = t.Elem
	}
	return sizeOf(t)
}

func sizeOf(t *ir.Type) Expr {
	if t == nil || t.Size <= 0 {
		return Call{Builtin: Any}
	}
	return Number{t.Size}
}

func isOutsideStd(t *ir.Type) bool {
	return t == nil || t.Record == nil || !strings.HasPrefix(t.Record.Name, "std::")
}
