package openacc

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/plist"
	"omplint/internal/ir"
)

// region is what the text in and around a compute construct says of its variables.
type region struct {
	uses map[flow.Variable]usage
	// defaultsToPresent says that the nearest default clause is default(present).
	defaultsToPresent bool
}

// usage is a set of facts about a variable.
type usage uint8

const (
	// The first two are due to a data construct around the region, or to a declare in its function.
	inDataClause usage = 1 << iota
	devicePointer
	// The next three are due to its loops, or for a section to the construct itself.
	private
	privateSection
	reduced
	// changed says that the region may assign it, and readFirst that it uses the value from outside.
	changed
	readFirst
)

func (p *Program) regionOf(f *ir.Function, d *ir.Directive) *region {
	r := p.regions[d]
	if r == nil {
		r = &region{uses: map[flow.Variable]usage{}}
		for _, outer := range plist.With(visibleFrom(f, d), d) {
			r.noteVisible(outer, outer == d)
		}
		r.noteLoops(d)
		r.noteChanges(d.Body)
		r.noteFirstUses(d.Body)
		p.regions[d] = r
	}
	return r
}

// visibleFrom lists the directives whose clauses a construct sees, outermost first.
func visibleFrom(f *ir.Function, d *ir.Directive) (visible []*ir.Directive) {
	f.Body.Instrs(func(instr ir.Instr) {
		outer, ok := instr.(*ir.Directive)
		if !ok || outer.Model != ir.OpenACC {
			return
		}
		encloses := outer.Has(ir.Declare) && outer.Has(ir.TargetEnterData)
		if outer.Has(ir.TargetData) && outer.Body != nil {
			outer.Body.Instrs(func(inner ir.Instr) { encloses = encloses || inner == d })
		}
		if encloses {
			visible = append(visible, outer)
		}
	})
	return visible
}

func (r *region) note(addr ir.Expr, u usage) { r.uses[flow.RootOf(addr)] |= u }

// isWholeVariable reports whether an item is a variable, or what a reference names.
func isWholeVariable(item *ir.Item) bool {
	addr := item.Base
	if load, ok := addr.(*ir.Load); ok && load.Type.Reference {
		addr = load.Addr
	}
	return flow.VariableAt(addr).IsValid() && len(item.Dims) == 0
}

// isSectionOfPointer reports whether an item is a section of what a variable points to.
func isSectionOfPointer(item *ir.Item) bool {
	load, ok := item.Base.(*ir.Load)
	return ok && len(item.Dims) > 0 && flow.VariableAt(load.Addr).IsValid()
}

func (r *region) noteVisible(d *ir.Directive, isOwn bool) {
	for _, clause := range d.Clauses {
		if clause.Kind == ir.Default {
			r.defaultsToPresent = clause.Behavior == ir.BehavePresent
		}
		for _, item := range clause.Items {
			switch key := flow.RootOf(item.Base); {
			case clause.Kind == ir.IsDevicePtr && (isWholeVariable(item) || isSectionOfPointer(item)):
				r.uses[key] = devicePointer
			case clause.Kind == ir.Map && isWholeVariable(item) && !isOwn:
				r.uses[key] = inDataClause
			case clause.Kind == ir.Map && isSectionOfPointer(item):
				r.uses[key] &^= devicePointer
			case (clause.Kind == ir.Private || clause.Kind == ir.Firstprivate) && isSectionOfPointer(item):
				r.uses[key] = private | privateSection
			}
		}
	}
}

// noteLoops notes the clauses of the loops in a construct, and their counters, which are private.
func (r *region) noteLoops(d *ir.Directive) {
	noteCounter := func(loop *ir.Directive) {
		isStore := func(instr ir.Instr) bool { _, is := instr.(*ir.Store); return is }
		if first := loop.Body.Blocks[0].Instrs; loop.Has(ir.Loop) && slices.ContainsFunc(first, isStore) {
			r.note(first[slices.IndexFunc(first, isStore)].(*ir.Store).Addr, private)
		}
	}
	noteCounter(d)
	d.Body.Instrs(func(instr ir.Instr) {
		loop, ok := instr.(*ir.Directive)
		if !ok || loop.Body == nil {
			return
		}
		noteCounter(loop)
		for _, clause := range loop.Clauses {
			for _, item := range clause.Items {
				switch {
				case clause.Kind == ir.Reduction:
					r.note(item.Base, reduced)
				case clause.Kind == ir.Private && isSectionOfPointer(item):
					r.note(item.Base, private|privateSection)
				case clause.Kind == ir.Private:
					r.note(item.Base, private)
				}
			}
		}
	})
}

// noteChanges notes the variables whose address a body uses for anything but to load from them.
func (r *region) noteChanges(body *ir.Graph) {
	mentions := map[flow.Variable]int{}
	body.Exprs(func(e ir.Expr) {
		mentions[flow.VariableAt(e)]++
		if load, ok := e.(*ir.Load); ok && !load.Type.Reference {
			mentions[variableHolding(load.Addr)]--
		}
	})
	for v, others := range mentions {
		if others > 0 {
			r.uses[v] |= changed
		}
	}
}

// noteFirstUses notes the variables that a body loads before the first statement that assigns them.
func (r *region) noteFirstUses(body *ir.Graph) {
	assigned := map[flow.Variable]bool{}
	body.Instrs(func(instr ir.Instr) {
		ir.Operands(instr, func(operand ir.Expr) {
			ir.Inspect(operand, func(e ir.Expr) {
				if load, ok := e.(*ir.Load); ok && !load.Type.Reference && !assigned[variableHolding(load.Addr)] {
					r.uses[variableHolding(load.Addr)] |= readFirst
				}
			})
		})
		if store, ok := instr.(*ir.Store); ok {
			assigned[variableHolding(store.Addr)] = true
		}
	})
	r.noteRunningExtremes(body)
}

// noteRunningExtremes marks a variable as read first in "if (x > most) most = x", where only the test reads it.
func (r *region) noteRunningExtremes(body *ir.Graph) {
	for _, b := range body.Blocks {
		for _, instr := range b.Instrs {
			if inner, ok := instr.(*ir.Directive); ok && inner.Body != nil {
				r.noteRunningExtremes(inner.Body)
			}
		}
		test, ok := b.Exit.(*ir.Branch)
		if !ok || len(test.Then.Instrs) != 1 {
			continue
		}
		if store, ok := test.Then.Instrs[0].(*ir.Store); ok {
			ir.Inspect(test.Cond, func(e ir.Expr) {
				if v := flow.VariableAt(e); v == variableHolding(store.Addr) {
					r.uses[v] |= readFirst
				}
			})
		}
	}
}

// variableHolding returns the variable in whose own storage, or referent, an address lies.
func variableHolding(addr ir.Expr) flow.Variable {
	switch e := addr.(type) {
	case *ir.Member:
		return variableHolding(e.Base)
	case *ir.Index:
		return variableHolding(e.Base)
	case *ir.Load:
		if !e.Type.Reference {
			return flow.Variable{}
		}
		return flow.VariableAt(e.Addr)
	}
	return flow.VariableAt(addr)
}
