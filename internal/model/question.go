package model

import (
	"slices"
	"strings"

	"omplint/internal/ir"
)

// typeQuestions lists the functions that the callee's declaration answers.
func typeQuestions() []string { return []string{"is", "given", "element_size", "default_policy"} }

func (c *compiler) askType(b bound) Expr {
	checkCount(b, 1)
	subject := c.expr(b.kid(0))
	if c.callee == nil {
		return Call{Builtin: Any}
	}
	t := c.declaredType(subject)
	switch b.word {
	case "given":
		_, isParameter := subject.(Arg)
		return boolean(t != nil || !isParameter)
	case "element_size":
		return elementSize(t)
	case "default_policy":
		args := templateArgs(t)
		return boolean(len(args) == 0 || !slices.ContainsFunc(args[1:], isOutsideStd))
	}
	return boolean(b.pattern.matches(t, c.callee))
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
	if t == nil || t.Size <= 0 {
		return Call{Builtin: Any}
	}
	return Number{t.Size}
}

func isOutsideStd(t *ir.Type) bool {
	return t == nil || t.Record == nil || !strings.HasPrefix(t.Record.Name, "std::")
}
