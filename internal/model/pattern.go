package model

import (
	"slices"
	"strings"

	"omplint/internal/ir"
)

// pattern matches a type that any of its alternatives matches. The empty pattern matches all.
type pattern []alternative

type alternative struct {
	constant bool
	base     string  // a family of types or a class's name
	element  pattern // for the class's first template argument
	suffix   string  // "", "*", "&" or "&&"
}

func (p *parser) pattern() pattern {
	defer p.descend()()
	var result pattern
	for more := true; more; more = p.accept("|") {
		alt := alternative{constant: p.accept("const"), base: p.qualifiedName()}
		if p.accept("<") {
			alt.element = p.pattern()
			p.expect(">")
		}
		if t := p.peek(); p.accept("*") || p.accept("&") || p.accept("&&") {
			alt.suffix = t.text
		}
		result = append(result, alt)
	}
	return result
}

// matches tests t, a type in the declaration of callee.
func (p pattern) matches(t *ir.Type, callee *ir.Callee) bool {
	return len(p) == 0 || t != nil && slices.ContainsFunc(p, func(a alternative) bool { return a.matches(t, callee) })
}

func (a alternative) matches(t *ir.Type, callee *ir.Callee) bool {
	written := suffixOf(t)
	switch {
	case a.suffix != "":
		if written != a.suffix {
			return false
		}
		t = t.Elem
	case t.Reference && t.Elem != nil && t.Elem.Kind == ir.Struct:
		t = t.Elem // a model sees an object's address, whichever way it is passed
	}
	return t != nil && (t.Const || !a.constant) && a.matchesBase(t, callee) &&
		a.element.matches(firstTemplateArg(t), callee)
}

func suffixOf(t *ir.Type) string {
	switch {
	case t.Kind != ir.Pointer:
		return ""
	case !t.Reference:
		return "*"
	case strings.HasSuffix(t.Name, "&&"):
		return "&&"
	}
	return "&"
}

func (a alternative) matchesBase(t *ir.Type, callee *ir.Callee) bool {
	switch a.base {
	case "any":
		return true
	case "void":
		return t.Kind == ir.Void
	case "int":
		return t.Kind == ir.Int
	case "scalar":
		return t.IsScalar() && !t.Reference
	case "array":
		return t.Kind == ir.Array
	case "has_pointers":
		return holdsPointers(t)
	case "plain":
		return t.Record == nil || t.Record.Destructor == nil
	}
	if t.Record == nil {
		return false
	}
	switch a.base {
	case "class":
		return true
	case "closure":
		return t.Record.Invoke != nil
	case "callable":
		return t.Record.Invoke != nil || len(t.Record.Operators) > 0
	case "self":
		own := classOf(callee)
		return own != nil && own.Name == t.Record.Name
	}
	return canonicalName(t.Record.Name) == a.base
}

// holdsPointers reports whether a type is or has a pointer, other than a string's own.
func holdsPointers(t *ir.Type) bool {
	record := t.Innermost().Record
	switch {
	case record == nil:
		return t.Innermost().IsPointer()
	case IsText(record) || IsNumber(record):
		return false
	case len(record.Fields) == 0:
		return t.Size > 1 && (record.Destructor != nil || IsReference(record) || slices.ContainsFunc(record.TemplateArgs, holdsPointers))
	}
	return slices.ContainsFunc(record.Fields, func(f ir.Field) bool { return holdsPointers(f.Type) })
}

// classOf returns the class of a method, or nil.
func classOf(callee *ir.Callee) *ir.Record {
	if !callee.Method || len(callee.Params) == 0 || callee.Params[0].Elem == nil {
		return nil
	}
	return callee.Params[0].Elem.Record
}

// templateArgs returns the template arguments of a class, or of the class that a pointer leads to. The type may be nil.
func templateArgs(t *ir.Type) []*ir.Type {
	if t != nil && t.Kind == ir.Pointer {
		t = t.Elem
	}
	if t == nil || t.Record == nil {
		return nil
	}
	return t.Record.TemplateArgs
}

// firstTemplateArg returns a class's first template argument, an array's element type, or nil.
func firstTemplateArg(t *ir.Type) *ir.Type {
	if t != nil && t.Kind == ir.Array {
		return t.Elem
	}
	if args := templateArgs(t); len(args) > 0 {
		return args[0]
	}
	return nil
}
