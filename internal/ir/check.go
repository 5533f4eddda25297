package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Check returns an error for each way in which u breaks the invariants that this package's
// comments state. Tests run it; a unit that fails shows a fault in the frontend.
func Check(u *Unit) error {
	c := &checker{globals: map[*Global]bool{}, classes: map[ID]bool{}, types: map[*Type]bool{}}
	ids := map[ID]bool{}
	for _, g := range u.Globals {
		c.where = g.Name
		c.require(g.ID != "" && !ids[g.ID], "its ID %q is not its own", g.ID)
		c.typ(g.Type)
		ids[g.ID], c.globals[g] = true, true
	}
	for _, class := range u.Classes {
		c.classes[class.ID] = true
	}
	for _, fn := range u.Functions {
		c.function(fn)
		c.require(fn.Callee.ID != "" && !ids[fn.Callee.ID], "its ID %q is not its own", fn.Callee.ID)
		ids[fn.Callee.ID] = true
	}
	for _, fn := range u.SystemFunctions {
		c.function(fn)
	}
	for _, m := range u.Mappers {
		c.function(m.Expand)
	}
	return errors.Join(c.faults...)
}

type checker struct {
	globals map[*Global]bool
	classes map[ID]bool
	types   map[*Type]bool
	fn      *Function
	where   string
	faults  []error
}

func (c *checker) require(holds bool, format string, args ...any) bool {
	if !holds {
		c.faults = append(c.faults, fmt.Errorf("%s: %s", c.where, fmt.Sprintf(format, args...)))
	}
	return holds
}

func (c *checker) typ(t *Type) bool {
	if !c.require(t != nil, "a type is missing") {
		return false
	}
	if !c.types[t] {
		c.types[t] = true
		c.require((t.Kind == Pointer || t.Kind == Array) == (t.Elem != nil), "the element of %s does not fit its kind", t.Name)
		c.require((t.Kind == Struct) == (t.Record != nil), "the record of %s does not fit its kind", t.Name)
		if t.Elem != nil {
			c.typ(t.Elem)
		}
	}
	return true
}

func (c *checker) scalar(t *Type, what string) {
	if c.typ(t) {
		c.require(t.IsScalar(), "%s has the type %s, which is not a scalar", what, t.Name)
	}
}

func (c *checker) span(s Span, what string) {
	c.require(s.IsValid() || c.fn.Callee.System, "%s has no span", what)
}

func (c *checker) function(fn *Function) {
	c.fn, c.where = fn, fmt.Sprintf("%s: %s", fn.Span, fn.Callee.Name)
	c.span(fn.Span, "the function")
	c.require(fn.Callee.System == (fn.Callee.Body == fn), "only a system function is its callee's body")
	c.require(len(fn.Params) >= len(fn.Callee.Params), "it has fewer parameters than its declaration")
	result := fn.Callee.Result
	c.require((fn.Result == nil) == (result.IsScalar() || result.Kind == Void), "its result does not fit the type %s", result.Name)
	// live holds, by index, the locals that have storage.
	live := make([]bool, len(fn.Locals))
	for i, l := range fn.Locals {
		c.require(l.Index == i, "local %d has the index %d", i, l.Index)
		if live[i] = l.Register || l == fn.Result || slices.Contains(fn.Params, l); live[i] {
			c.scalar(l.Type, "a parameter or register")
		}
	}
	c.graph(fn.Body, live)
}

// graph follows the edges from the first block, and checks that all ways agree on what is live.
func (c *checker) graph(g *Graph, outer []bool) {
	if !c.require(g != nil && len(g.Blocks) > 0, "a graph is empty") {
		return
	}
	atEntry := map[*Block][]bool{g.Blocks[0]: outer}
	work := []*Block{g.Blocks[0]}
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if !c.require(b.Index < len(g.Blocks) && g.Blocks[b.Index] == b, "block %d is not in its graph", b.Index) {
			continue
		}
		live := slices.Clone(atEntry[b])
		follow := func(to *Block) {
			if before, seen := atEntry[to]; seen {
				c.require(slices.Equal(before, live), "the ways into block %d differ in which locals are live", to.Index)
			} else {
				atEntry[to], work = slices.Clone(live), append(work, to)
			}
		}
		for _, instr := range b.Instrs {
			c.instr(instr, live)
			if call, ok := instr.(*Call); ok && call.Unwind != nil {
				follow(call.Unwind)
			}
		}
		(&Block{Exit: b.Exit}).Edges(func(to **Block) { follow(*to) })
		switch exit := b.Exit.(type) {
		case nil:
			c.require(false, "block %d has no exit", b.Index)
		case *Branch:
			c.value(exit.Cond, live)
			c.span(exit.Span, "a branch")
		case *Return:
			if exit.Value != nil {
				c.value(exit.Value, live)
			}
			c.span(exit.Span, "a return")
			c.require(slices.Equal(live, outer), "a local outlives the return at %s", exit.Span)
		case *Throw:
			c.require(slices.Equal(live, outer), "a local outlives the throw at %s", exit.Span)
		}
	}
	c.require(len(atEntry) == len(g.Blocks), "some blocks cannot be reached")
}

func (c *checker) local(l *Local) bool {
	return c.require(l.Index < len(c.fn.Locals) && c.fn.Locals[l.Index] == l, "%q is another function's local", l.Name)
}

func (c *checker) instr(instr Instr, live []bool) {
	// A register's address may stand only where an instruction stores a scalar.
	var stored Expr
	switch instr := instr.(type) {
	case *Begin:
		if l := instr.Local; c.local(l) && c.typ(l.Type) {
			c.require(!live[l.Index], "local %d (%s) begins while it is live", l.Index, l.Span)
			live[l.Index] = true
		}
	case *End:
		if l := instr.Local; c.local(l) {
			c.require(live[l.Index] && !l.Register, "local %d (%s) ends without having begun", l.Index, l.Span)
			live[l.Index] = false
		}
		c.span(instr.Span, "an end")
	case *Store:
		stored = instr.Addr
		c.require(instr.Addr != nil && instr.Value != nil, "a store lacks an operand")
		c.scalar(instr.Type, "a store")
		c.span(instr.Span, "a store")
	case *Copy:
		c.require(instr.Dst != nil && instr.Src != nil && c.typ(instr.Type), "a copy lacks an operand")
		c.span(instr.Span, "a copy")
	case *Fill:
		c.require(instr.Dst != nil && instr.Size != nil, "a fill lacks an operand")
		c.span(instr.Span, "a fill")
	case *New:
		stored = instr.Dest
	case *Call:
		stored = instr.Dest
		c.call(instr)
	case *Directive:
		c.directive(instr, live)
	}
	Operands(instr, func(e Expr) {
		if addr, ok := e.(*LocalAddr); !ok || e != stored || !addr.Local.Register {
			c.value(e, live)
		}
	})
}

func (c *checker) call(call *Call) {
	c.span(call.Span, "a call")
	c.require((call.Callee == nil) != (call.Target == nil), "the call at %s needs a callee or a target", call.Span)
	for _, arg := range call.Args {
		c.require(arg.Value != nil, "the call at %s lacks an argument", call.Span)
		c.scalar(arg.Type, "an argument at "+call.Span.String())
	}
	if callee := call.Callee; callee != nil {
		c.require(len(call.Args) >= len(callee.Params), "the call of %s at %s has too few arguments", callee.Name, call.Span)
		c.require(callee.Method || !call.Virtual, "the virtual call at %s is not of a method", call.Span)
		c.typ(callee.Result)
	}
}

func (c *checker) directive(d *Directive, live []bool) {
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			c.require(item.Base != nil && c.typ(item.Type), "the item %s has no base", item.Text)
			for _, dim := range item.Dims {
				c.require(dim.Lower != nil && dim.Length != nil && dim.Stride != nil && dim.Step != nil, "a dimension of %s is incomplete", item.Text)
			}
		}
	}
	if d.Body != nil {
		c.graph(d.Body, live)
	}
}

func (c *checker) value(e Expr, live []bool) {
	switch e := e.(type) {
	case nil:
		c.require(false, "an operand is missing")
	case *Unknown:
		c.typ(e.Type)
	case *LocalAddr:
		if l := e.Local; c.local(l) {
			c.require(!l.Register, "the address of the register at %s is used as a value", l.Span)
			c.require(live[l.Index], "local %d (%s) is used while it is not live", l.Index, l.Span)
		}
	case *GlobalAddr:
		c.require(c.globals[e.Global], "the global %s is not the unit's", e.Global.Name)
	case *VTable:
		c.require(c.classes[e.Class], "the class %s is not the unit's", e.Class)
	case *Load:
		c.scalar(e.Type, "a load")
		c.span(e.Span, "a load")
		if addr, ok := e.Addr.(*LocalAddr); !ok || !addr.Local.Register {
			c.value(e.Addr, live)
		}
	case *Member:
		c.typ(e.Type)
		c.value(e.Base, live)
	case *Index:
		c.value(e.Base, live)
		c.value(e.Index, live)
		c.value(e.Step, live)
	case *Binary:
		c.value(e.X, live)
		c.value(e.Y, live)
	case *Convert:
		c.typ(e.To)
		c.value(e.X, live)
	}
}
