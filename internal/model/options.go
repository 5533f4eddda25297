package model

import (
	"slices"

	"omplint/internal/ir"
)

// options gives an action its arguments, and remembers which it asked for.
type options struct {
	*compiler
	call   bound
	taken  int // of the unlabelled arguments
	labels []string
}

// next returns the next unlabelled argument.
func (o *options) next(what string) bound {
	if !o.hasNext() {
		fail(o.call.line, "%s needs %s", o.call.word, what)
	}
	o.taken++
	return o.call.kid(o.taken - 1)
}

func (o *options) hasNext() bool {
	return o.taken < len(o.call.kids) && o.call.kids[o.taken].label.text == ""
}

func (o *options) operand(what string) Expr { return o.expr(o.next(what)) }

func (o *options) find(label string) (bound, bool) {
	o.labels = append(o.labels, label)
	for i, kid := range o.call.kids {
		if kid.label.text == label {
			return o.call.kid(i), true
		}
	}
	return bound{}, false
}

// finish refuses the arguments that the action did not ask for.
func (o *options) finish() {
	var seen []string
	for _, kid := range o.call.kids[o.taken:] {
		switch label := kid.label.text; {
		case label == "" && len(o.labels) > 0:
			fail(kid.line, "an argument of %s needs a label, such as \"%s:\"", o.call.word, o.labels[0])
		case label == "":
			fail(kid.line, "%s has too many arguments", o.call.word)
		case !slices.Contains(o.labels, label):
			failUnknown(kid.label.line, "label", label, o.labels)
		case slices.Contains(seen, label):
			fail(kid.label.line, "the label %q is given twice; several values go in a list, as in [a, b]", label)
		}
		seen = append(seen, kid.label.text)
	}
}

// value returns nil for an absent label, and so does target.
func (o *options) value(label string) Expr {
	if b, ok := o.find(label); ok {
		return o.expr(b)
	}
	return nil
}

func (o *options) target(label string) Expr {
	if b, ok := o.find(label); ok {
		return o.place(b)
	}
	return nil
}

func (o *options) flag(label string) bool { return o.choice(label, 0, "false", "true") == 1 }

// choice returns the position among words of the one that is given.
func (o *options) choice(label string, fallback uint8, words ...string) uint8 {
	b, ok := o.find(label)
	if !ok {
		return fallback
	}
	return uint8(o.oneOf(b, "value of "+label, words...))
}

func (o *options) space(fallback Space) Space {
	return Space(o.choice("space", uint8(fallback), "host", "any", "device"))
}

func (o *options) hazard(label string, fallback Hazard) Hazard {
	return Hazard(o.choice(label, uint8(fallback), "harmless", "unportable", "likely", "certain"))
}

// listed compiles each element of a labelled argument, which is a list or else one element.
func listed[T any](o *options, label string, compile func(bound) T) []T {
	b, ok := o.find(label)
	if !ok {
		return nil
	}
	return each(o.compiler, b, compile)
}

// each compiles the elements of a list and of the lists in it, or else one element.
func each[T any](c *compiler, b bound, compile func(bound) T) (all []T) {
	defer c.descend(b.line)()
	if b = c.expand(b); b.form != listForm {
		return []T{compile(b)}
	}
	for i := range b.kids {
		all = append(all, each(c, b.kid(i), compile)...)
	}
	return all
}

func (c *compiler) buffer(b bound) Buffer {
	switch b = c.expand(b); {
	case b.form == sectionForm:
		pointer := c.expr(b.kid(0))
		return Buffer{Pointer: pointer, Size: Binary{ir.Mul, c.expr(b.kid(1)), Call{SizeOf, []Expr{pointer}}}}
	case b.form == callForm && b.word == "bytes":
		checkCount(b, 2)
		return Buffer{Pointer: c.expr(b.kid(0)), Size: c.expr(b.kid(1))}
	case b.form == callForm && b.word == "rows":
		checkCount(b, 4)
		return Buffer{c.expr(b.kid(0)), c.expr(b.kid(1)), c.expr(b.kid(2)), c.expr(b.kid(3))}
	}
	return Buffer{Pointer: c.expr(b)}
}

func (c *compiler) handles(b bound) Handles {
	if b = c.expand(b); b.form == sectionForm {
		return Handles{Pointer: c.expr(b.kid(0)), Count: c.expr(b.kid(1))}
	}
	return Handles{Value: c.expr(b)}
}
