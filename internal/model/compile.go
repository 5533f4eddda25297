package model

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"omplint/internal/ir"
)

// maxExpansion bounds the nodes that one model can expand to through definitions.
const maxExpansion = 20000

// absentIndex is the index of an argument that no call has.
const absentIndex = 1 << 30

// compiler turns an entry's statements into effects.
type compiler struct {
	// callee answers type tests. It is nil when an entry is only checked, on all its branches.
	callee  *ir.Callee
	api     *API
	effects []Effect
	// questions lists all that has been asked of the callee.
	questions []question
	// when is the condition of the branch that is being compiled, or nil outside all.
	when Expr
	// expanded and nesting count against maxExpansion and maxNesting.
	expanded, nesting int
	variables         int
}

// frame is one model: the one looked up, or one that it calls.
type frame struct {
	entry *entry
	// names holds the parameters, the result and the variables.
	names map[string]Expr
}

// scope is a frame as a definition's body sees it.
type scope struct {
	*frame
	arguments map[string]bound
}

// bound is a node with the scope in which it was written.
type bound struct {
	*node
	scope scope
}

func (b bound) kid(i int) bound { return bound{b.kids[i], b.scope} }

func (c *compiler) compile(s *Set, e *entry) *Function {
	c.api = e.api
	f := &frame{e, map[string]Expr{"this": This{}, "result": Result{}}}
	for i, p := range e.signature().params {
		f.names[p.name] = e.signature().argument(i)
	}
	c.run(f)
	return &Function{API: cmp.Or(c.api, s.apis[ownAPI]), Effects: c.effects}
}

func (c *compiler) run(f *frame) {
	delete(f.names, "_")
	c.statement(bound{f.entry.body(), scope{frame: f}})
}

func (c *compiler) emit(a Action) { c.effects = append(c.effects, Effect{c.when, a}) }

func (c *compiler) newVariable(name string) Var {
	c.variables++
	return Var{name + "." + strconv.Itoa(c.variables)}
}

func (c *compiler) descend(line int) (ascend func()) {
	if c.nesting++; c.nesting > 2*maxNesting {
		fail(line, "nested too deeply; does a definition use itself?")
	}
	return func() { c.nesting-- }
}

// expand replaces a use of a definition, or of its parameter, by what that stands for.
func (c *compiler) expand(b bound) bound {
	for {
		if c.expanded++; c.expanded > maxExpansion {
			fail(b.line, "the model is too large; does a definition use itself?")
		}
		if b.form == blockForm && len(b.kids) == 1 {
			b = b.kid(0)
			continue
		}
		if argument, ok := b.scope.arguments[b.word]; ok && b.form == nameForm {
			b = argument
			continue
		}
		d := b.scope.entry.definitions[b.word]
		if d == nil || b.form != callForm && (b.form != nameForm || b.scope.names[b.word] != nil) {
			return b
		}
		checkCount(b, len(d.params))
		inner := scope{b.scope.frame, make(map[string]bound, len(d.params))}
		for i, p := range d.params {
			inner.arguments[p.name] = b.kid(i)
		}
		b = bound{d.body(), inner}
	}
}

// checkCount checks a call that takes count arguments, none of them labelled.
func checkCount(call bound, count int) {
	for _, kid := range call.kids {
		if kid.label.text != "" {
			fail(kid.line, "%s takes no label such as %v", call.word, kid.label)
		}
	}
	if len(call.kids) != count {
		fail(call.line, "%s takes %d argument(s), not %d", call.word, count, len(call.kids))
	}
}

func (c *compiler) statement(b bound) {
	defer c.descend(b.line)()
	switch b = c.expand(b); b.form {
	case blockForm:
		for i := range b.kids {
			c.statement(b.kid(i))
		}
	case ifForm:
		c.branch(b)
	case forForm:
		c.loop(b)
	case assignForm:
		c.assign(b.kid(0), c.expand(b.kid(1)))
	case callForm:
		if !c.action(b) && !c.callModel(b, c.newVariable("result")) {
			failUnknown(b.line, "action", b.word, b.scope.callable(actionNames()))
		}
	default:
		fail(b.line, "expected an action such as submit(...), an assignment or an if")
	}
}

func (c *compiler) branch(b bound) {
	condition := truth(c.expr(b.kid(0)))
	if constant, ok := condition.(Number); ok {
		// The other branch is compiled too, for its faults and for the variables that it brings in.
		for i, holds := range [...]bool{constant.Value != 0, constant.Value == 0} {
			before := len(c.effects)
			if c.statement(b.kid(1 + i)); !holds {
				c.effects = c.effects[:before]
			}
		}
		return
	}
	// The condition is kept in a variable, since the branches may change what it reads.
	outer, taken := c.when, c.newVariable("if")
	if outer != nil {
		// Where the outer branch is not taken, -1 keeps both of these branches from running.
		c.effects = append(c.effects, Effect{Action: Assign{taken, Number{-1}}})
	}
	c.emit(Assign{taken, condition})
	c.when = Binary{ir.Gt, taken, Number{0}}
	c.statement(b.kid(1))
	c.when = Binary{ir.Eq, taken, Number{0}}
	c.statement(b.kid(2))
	c.when = outer
}

func (c *compiler) loop(b bound) {
	repeat := Repeat{Index: c.newVariable(b.word), Count: c.expr(b.kid(0))}
	if len(b.kids) > 2 {
		repeat.Over = c.expr(b.kid(2))
	}
	b.scope.names[b.word] = repeat.Index
	head, outer := len(c.effects), c.when
	c.emit(nil) // becomes the Repeat, once its length is known
	c.when = nil
	c.statement(b.kid(1))
	repeat.Length = len(c.effects) - head - 1
	c.effects[head].Action, c.when = repeat, outer
}

func (c *compiler) assign(left, right bound) {
	if right.form == callForm {
		if slices.Contains(producerNames(), right.word) && !isOverridden(right) {
			c.produce(right, c.place(left))
			return
		}
		if _, isBuiltin := builtinNamed(right.word); (!isBuiltin || isOverridable(right.word)) && right.scope.entry.earlier.named(right.word) != nil {
			c.callModel(right, c.place(left))
			return
		}
	}
	value := c.expr(right)
	c.emit(Assign{c.place(left), value})
}

// place compiles what is assigned to. A new name becomes a variable.
func (c *compiler) place(b bound) Expr {
	if b = c.expand(b); b.form == nameForm && b.scope.names[b.word] == nil {
		b.scope.names[b.word] = c.newVariable(b.word)
	}
	e := c.expr(b)
	switch e := e.(type) {
	case Result, Var, Deref, Field, Element:
		return e
	case Call:
		if slices.Contains([]Builtin{Slot, QueueIn, Byte, State, Setting, Attribute, DefaultDevice}, e.Builtin) {
			return e
		}
	}
	fail(b.line, "this cannot be assigned to; for what a parameter p points to, write *p")
	return nil
}

// callModel expands the model of another function, if there is one of that name.
func (c *compiler) callModel(call bound, result Expr) bool {
	overloads := call.scope.entry.earlier.named(call.word)
	if overloads == nil {
		return false
	}
	i := slices.IndexFunc(overloads, func(e *entry) bool { return e.signature().takes(len(call.kids)) })
	if i < 0 {
		checkCount(call, len(overloads[0].signature().params))
	}
	checkCount(call, len(call.kids))
	e := overloads[i]
	f := &frame{e, map[string]Expr{"this": This{}, "result": result}}
	for i, p := range e.signature().params {
		f.names[p.name] = Arg{absentIndex}
		if at := e.signature().argument(i).Index; at < 0 {
			f.names[p.name] = c.expr(call.kid(at + len(call.kids)))
		} else if at < len(call.kids) {
			f.names[p.name] = c.expr(call.kid(at))
		}
	}
	first := len(c.effects)
	if err := attempt("", func() { c.run(f) }); err != nil {
		fail(call.line, "the model of %s cannot be used here", call.word)
	}
	if e.api != nil && slices.ContainsFunc(c.effects[first:], usesHandles) {
		if c.api = cmp.Or(c.api, e.api); c.api != e.api {
			fail(call.line, "%s belongs to the API %q, but this function to %q; set api = %[2]q", call.word, e.api.Name, c.api.Name)
		}
	}
	return true
}

// usesHandles reports whether an effect's meaning depends on its function's API.
func usesHandles(e Effect) bool {
	switch a := e.Action.(type) {
	case Create, Submit, Wait, Weaken, Capture, Launch, Reset:
		return true
	case Allocate:
		return a.Memory == DeviceMemory && a.Device == nil
	}
	return false
}

// named returns the overloads of a name. The set may be nil.
func (s *Set) named(name string) []*entry {
	for ; s != nil; s = s.earlier {
		if entries := s.entries[name]; entries != nil {
			return entries
		}
	}
	return nil
}

// callable adds to names the definitions and models that a scope can call.
func (s scope) callable(names []string) []string {
	names = slices.AppendSeq(names, maps.Keys(s.entry.definitions))
	for set := s.entry.earlier; set != nil; set = set.earlier {
		names = slices.AppendSeq(names, maps.Keys(set.entries))
	}
	return names
}
