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

// An answer is what a declaration says to a question: a number, or nothing.
type answer struct {
	value int64
	known bool
}

func (a answer) expr() Expr {
	if !a.known {
		return Call{Builtin: Any}
	}
	return Number{a.value}
}

// A question is one that a model has asked of a callee, and the answer that it got.
type question struct {
	ask    func(*ir.Callee) answer
	answer answer
}

func (c *compiler) askType(b bound) Expr {
	operands := 1
	if b.word == "alternative" {
		operands = 2
	}
	checkCount(b, operands)
	subject, isParameter := c.typeOf(b.kid(0))
	if c.callee == nil {
		return Call{Builtin: Any}
	}
	var other typeFinder
	if operands == 2 {
		other, _ = c.typeOf(b.kid(1))
	}
	ask := func(callee *ir.Callee) answer {
		holds := func(is bool) answer { return answer{boolean(is).Value, true} }
		switch t := subject(callee); b.word {
		case "given":
			return holds(t != nil || !isParameter)
		case "element_size":
			return elementSize(t)
		case "type_size":
			return sizeOf(t)
		case "alternative":
			value := other(callee)
			return answer{int64(slices.IndexFunc(templateArgs(t), func(arg *ir.Type) bool { return value != nil && arg.ValueName() == value.ValueName() })), true}
		case "default_policy":
			args := templateArgs(t)
			return holds(len(args) == 0 || !slices.ContainsFunc(args[1:], isOutsideStd))
		default:
			return holds(b.pattern.matches(t, callee))
		}
	}
	asked := question{ask, ask(c.callee)}
	c.questions = append(c.questions, asked)
	return asked.answer.expr()
}

// A typeFinder picks a type from a declaration, or returns nil.
type typeFinder func(*ir.Callee) *ir.Type

// typeOf finds the type that a question is about: an operand's, or for argument(x, k) the k-th
// template argument of x's class.
func (c *compiler) typeOf(b bound) (find typeFinder, isParameter bool) {
	if b = c.expand(b); b.form == callForm && b.word == "argument" {
		checkCount(b, 2)
		class, _ := c.typeOf(b.kid(0))
		k, isNumber := c.expr(b.kid(1)).(Number)
		return func(callee *ir.Callee) *ir.Type {
			if args := templateArgs(class(callee)); isNumber && k.Value >= 0 && k.Value < int64(len(args)) {
				return args[k.Value]
			}
			return nil
		}, false
	}
	subject := c.expr(b)
	_, isParameter = subject.(Arg)
	return func(callee *ir.Callee) *ir.Type { return declaredType(callee, subject) }, isParameter
}

// declaredType returns nil for what is not in the callee's declaration.
func declaredType(callee *ir.Callee, subject Expr) *ir.Type {
	switch subject := subject.(type) {
	case Arg:
		return paramType(callee, subject)
	case Result:
		return callee.Result
	case This:
		if classOf(callee) != nil {
			return callee.Params[0]
		}
	}
	return nil
}

func elementSize(container *ir.Type) answer {
	t := firstTemplateArg(container)
	if t != nil && t.Kind == ir.Array && t.Size == ir.UnknownSize {
		t = t.Elem
	}
	return sizeOf(t)
}

func sizeOf(t *ir.Type) answer {
	if t == nil || t.Size <= 0 {
		return answer{}
	}
	return answer{t.Size, true}
}

func isOutsideStd(t *ir.Type) bool {
	return t == nil || t.Record == nil || !strings.HasPrefix(t.Record.Name, "std::")
}
