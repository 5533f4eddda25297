package model

import (
	"maps"
	"slices"
	"strings"

	"omplint/internal/ir"
)

type builtinSpec struct {
	name    string
	builtin Builtin
	// operands has a letter for each: v a value, n a bare name, m a kind of memory. A star after the
	// last is for any number of those.
	operands string
}

var builtins = []builtinSpec{
	{"slot", Slot, "vv"},
	{"byte", Byte, "v"},
	{"typed", Typed, "vvv"},
	{"constructs", Constructs, ""},
	{"earlier", Earlier, "vv"},
	{"pass_of", PassOf, "vv"},
	{"search", Search, "vvvvv"},
	{"pointee_size", SizeOf, "v"},
	{"min", Min, "vv"},
	{"max", Max, "vv"},
	{"any", Any, ""},
	{"between", Between, "vv"},
	{"pure", Pure, "v*"},
	{"text_of", TextOf, "v"},
	{"known", Known, "v"},
	{"is_literal", IsLiteral, "v"},
	{"is_global", Names, "vn*"},
	{"address_of", AddressOf, "n"},
	{"lies_in", LiesIn, "vm"},
	{"block_size", BlockSize, "v"},
	{"state", State, "n"},
	{"attribute", Attribute, "vn"},
	{"setting", Setting, "n"},
	{"queue_in", QueueIn, "v"},
	{"default_device", DefaultDevice, ""},
	{"initial_device", InitialDevice, ""},
	{"current_device", CurrentDevice, ""},
	{"on_device", OnDevice, ""},
	{"is_present", IsPresent, "vv"},
	{"mapped_pointer", MappedPointer, "vv"},
	{"thread_number", ThreadNumber, ""},
	{"thread_count", ThreadCount, ""},
	{"team_number", TeamNumber, ""},
	{"team_count", TeamCount, ""},
	{"global_id", GlobalID, "v"},
	{"local_id", LocalID, "v"},
	{"group_id", GroupID, "v"},
	{"global_size", GlobalSize, "v"},
	{"local_size", LocalSize, "v"},
	{"numbered_queue", NumberedQueue, "v"},
	{"default_queue", DefaultQueue, ""},
	{"in_kernel", InKernel, ""},
}

func builtinNamed(name string) (builtinSpec, bool) {
	for _, spec := range builtins {
		if spec.name == name {
			return spec, true
		}
	}
	return builtinSpec{}, false
}

func (c *compiler) expr(b bound) Expr {
	defer c.descend(b.line)()
	switch b = c.expand(b); b.form {
	case numberForm:
		return Number{b.number}
	case nameForm:
		return lookUp(b)
	case unaryForm:
		return unary(b.word, c.expr(b.kid(0)))
	case binaryForm:
		return binary(b.word, c.expr(b.kid(0)), c.expr(b.kid(1)))
	case choiceForm:
		return choose(c.expr(b.kid(0)), c.expr(b.kid(1)), c.expr(b.kid(2)))
	case memberForm:
		return Field{c.expr(b.kid(0)), b.word}
	case indexForm:
		return Element{c.expr(b.kid(0)), c.expr(b.kid(1))}
	case callForm, testForm:
		if b.form == testForm || slices.Contains(typeQuestions(), b.word) {
			return c.askType(b)
		}
		return c.builtin(b)
	}
	fail(b.line, "expected a single value")
	return nil
}

func lookUp(b bound) Expr {
	if e := b.scope.names[b.word]; e != nil {
		return e
	}
	if b.word != "true" && b.word != "false" {
		valid := slices.Collect(maps.Keys(b.scope.names))
		valid = slices.AppendSeq(valid, maps.Keys(b.scope.arguments))
		valid = slices.AppendSeq(valid, maps.Keys(b.scope.entry.definitions))
		failUnknown(b.line, "parameter or variable", b.word, append(valid, "true", "false"))
	}
	return boolean(b.word == "true")
}

func boolean(holds bool) Number {
	if holds {
		return Number{1}
	}
	return Number{0}
}

// truth returns an expression that is 1 where e is not 0, and else 0.
func truth(e Expr) Expr {
	if n, ok := e.(Number); ok {
		return boolean(n.Value != 0)
	}
	if isTruth(e) {
		return e
	}
	return Binary{ir.Ne, e, Number{0}}
}

func isTruth(e Expr) bool {
	b, ok := e.(Binary)
	return ok && (b.Op.IsComparison() || (b.Op == ir.And || b.Op == ir.Or) && isTruth(b.X) && isTruth(b.Y))
}

func unary(op string, x Expr) Expr {
	n, constant := x.(Number)
	switch {
	case op == "*":
		return Deref{x}
	case op == "-" && constant:
		return Number{-n.Value}
	case op == "-":
		return Binary{ir.Sub, Number{0}, x}
	case constant:
		return boolean(n.Value == 0)
	}
	return Binary{ir.Eq, x, Number{0}}
}

func binary(spelling string, x, y Expr) Expr {
	switch spelling {
	case "&&":
		return logical(ir.And, Number{0}, truth(x), truth(y))
	case "||":
		return logical(ir.Or, Number{1}, truth(x), truth(y))
	}
	op := ir.Add
	for op.String() != spelling {
		op++
	}
	return Binary{op, x, y}
}

// logical folds the constants that type tests leave. One operand that equals decisive is the answer.
func logical(op ir.Op, decisive Number, x, y Expr) Expr {
	if _, constant := y.(Number); constant {
		x, y = y, x
	}
	switch n, constant := x.(Number); {
	case !constant:
		return Binary{op, x, y}
	case n == decisive:
		return decisive
	}
	return y
}

func choose(condition, then, otherwise Expr) Expr {
	switch n, constant := condition.(Number); {
	case !constant:
		return Call{Choose, []Expr{condition, then, otherwise}}
	case n.Value != 0:
		return then
	}
	return otherwise
}

func (c *compiler) builtin(b bound) Expr {
	spec, ok := builtinNamed(b.word)
	if !ok {
		if slices.Contains(producerNames(), b.word) || b.scope.entry.earlier.named(b.word) != nil {
			fail(b.line, "%s(...) can only stand alone after \"=\"", b.word)
		}
		valid := slices.Concat(producerNames(), typeQuestions())
		for _, spec := range builtins {
			valid = append(valid, spec.name)
		}
		failUnknown(b.line, "function", b.word, b.scope.callable(append(valid, "bytes", "rows")))
	}
	letters, repeats := strings.CutSuffix(spec.operands, "*")
	if repeats {
		checkCount(b, max(len(b.kids), len(letters)-1))
	} else {
		checkCount(b, len(letters))
	}
	call := Call{Builtin: spec.builtin}
	for i := range b.kids {
		switch kid := b.kid(i); letters[min(i, len(letters)-1)] {
		case 'n':
			call.Args = append(call.Args, Var{c.bareName(kid)})
		case 'm':
			call.Args = append(call.Args, Number{int64(c.oneOf(kid, "kind of memory", "pageable", "pinned", "managed", "device"))})
		default:
			call.Args = append(call.Args, c.expr(kid))
		}
	}
	return call
}

func (c *compiler) bareName(b bound) string {
	if b = c.expand(b); b.form != nameForm {
		fail(b.line, "expected a name")
	}
	return b.word
}

// oneOf returns the position of a bare name among some words.
func (c *compiler) oneOf(b bound, what string, words ...string) int {
	given := c.bareName(b)
	i := slices.Index(words, given)
	if i < 0 {
		failUnknown(b.line, what, given, words)
	}
	return i
}
