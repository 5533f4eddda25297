package footprint

import (
	"maps"
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// A cell is a variable, a private copy of one, or all that a parameter leads to.
type cell struct {
	local   *ir.Local
	global  ir.ID
	copy    *ir.Item
	pointee bool
}

// A scope is what the enclosing directives mean for a stretch of code.
type scope struct {
	parallel bool
	// sharer is the outermost parallel region, if it is in this function.
	sharer ir.Span
	// copies maps each privatised variable to the copy that its name means here.
	copies map[cell]cell
}

// sharing finds which variables of one function or kernel belong to the team. It follows pointers
// in one pass, and tells neither paths nor the members of a struct apart.
type sharing struct {
	*measurer
	pointsTo map[cell][]cell
	// candidates holds what the team's initial thread declares: it becomes the team's once shared.
	candidates map[cell]event.Private
	sharers    map[cell]ir.Span
	team       []teamVariable
}

func newSharing(m *measurer, params []*ir.Local) *sharing {
	s := &sharing{measurer: m, pointsTo: map[cell][]cell{}, candidates: map[cell]event.Private{}, sharers: map[cell]ir.Span{}}
	for _, param := range params {
		outside := cell{local: param, pointee: true}
		s.pointsTo[cell{local: param}] = []cell{outside}
		s.pointsTo[outside] = []cell{outside}
	}
	return s
}

func (s *sharing) isTeams(c cell) bool {
	return slices.ContainsFunc(s.team, func(v teamVariable) bool { return v.owner == c })
}

func (s *sharing) giveToTeam(c cell, v event.Private) {
	if v.Bytes > 0 && !s.isTeams(c) {
		s.team = append(s.team, teamVariable{v, c})
	}
}

func (s *sharing) graph(g *ir.Graph, in scope) {
	for _, b := range reachable(g) {
		for _, instr := range b.Instrs {
			if d, ok := instr.(*ir.Directive); ok {
				s.directive(d, in)
				continue
			}
			ir.Operands(instr, func(e ir.Expr) { s.use(e, in) })
			s.instr(instr, in)
		}
		if branch, ok := b.Exit.(*ir.Branch); ok {
			s.use(branch.Cond, in)
		}
	}
}

func (s *sharing) instr(instr ir.Instr, in scope) {
	switch instr := instr.(type) {
	case *ir.Begin:
		s.declare(cell{local: instr.Local}, declared(instr), in)
	case *ir.Store:
		s.assign(instr.Addr, s.targets(instr.Value, in), in)
	case *ir.Copy:
		s.assign(instr.Dst, s.contents(s.targets(instr.Src, in)), in)
	case *ir.Call:
		callee := s.callee(instr, in.parallel)
		for _, v := range callee.team {
			s.giveToTeam(v.owner, through(instr, v.Private))
		}
		for _, i := range callee.sharedParams {
			if i < len(instr.Args) {
				s.share(s.targets(instr.Args[i].Value, in), instr.Span)
			}
		}
		// An accessor, such as std::array's data(), returns a pointer into its object.
		if instr.Callee != nil && instr.Callee.Method && len(instr.Args) > 0 && isPointer(instr.Callee.Result) {
			s.assign(instr.Dest, s.targets(instr.Args[0].Value, in), in)
		}
	}
}

func (s *sharing) declare(c cell, v event.Private, in scope) {
	if v.Why != event.ThreadPrivate {
		s.giveToTeam(c, v)
	} else if !in.parallel {
		s.candidates[c] = v
	}
}

func (s *sharing) directive(d *ir.Directive, in scope) {
	if d.Body == nil {
		return
	}
	if d.Has(ir.Parallel) && !in.parallel {
		in.parallel, in.sharer = true, d.NameSpan
	}
	outer := in
	in.copies = map[cell]cell{}
	maps.Copy(in.copies, outer.copies)
	for _, p := range privatised(d) {
		if p.usesOriginal {
			s.use(p.item.Base, outer)
		}
		own := cell{copy: p.item}
		s.pointsTo[own] = s.contents(s.targets(p.item.Base, outer))
		if original, ok := named(p.item.Base); ok {
			in.copies[original] = own
		}
		s.declare(own, p.Private, in)
	}
	s.graph(d.Body, in)
}

// use notes that code mentions the variables in e.
func (s *sharing) use(e ir.Expr, in scope) {
	ir.Inspect(e, func(e ir.Expr) {
		if addr, ok := e.(*ir.GlobalAddr); ok && isTeamAllocator(addr.Global.Allocator) {
			g := addr.Global
			s.giveToTeam(cell{global: g.ID}, event.Private{Name: g.Name, Span: g.Span, Bytes: g.Type.Size, Why: event.TeamAllocator})
		}
		if _, ok := named(e); ok && in.sharer.IsValid() {
			s.share(s.targets(e, in), in.sharer)
		}
	})
}

// share hands cells, and all that they lead to, to the threads of a parallel region.
func (s *sharing) share(cells []cell, sharer ir.Span) {
	for _, c := range cells {
		if s.sharers[c].IsValid() || !sharer.IsValid() {
			continue
		}
		s.sharers[c] = sharer
		if v, ok := s.candidates[c]; ok {
			v.Why, v.Sharer = event.SharedWithThreads, sharer
			s.giveToTeam(c, v)
		}
		s.share(s.pointsTo[c], sharer)
	}
}

func (s *sharing) assign(addr ir.Expr, values []cell, in scope) {
	for _, holder := range s.targets(addr, in) {
		s.pointsTo[holder] = union(s.pointsTo[holder], values)
		s.share(values, s.sharers[holder])
	}
}

// targets returns the cells that the value of e may point into.
func (s *sharing) targets(e ir.Expr, in scope) []cell {
	switch e := e.(type) {
	case *ir.Member:
		return s.targets(e.Base, in)
	case *ir.Index:
		return s.targets(e.Base, in)
	case *ir.Load:
		if isPointer(e.Type) {
			return s.contents(s.targets(e.Addr, in))
		}
	}
	c, ok := named(e)
	if !ok {
		return nil
	}
	if own, ok := in.copies[c]; ok {
		c = own
	}
	return []cell{c}
}

func (s *sharing) contents(holders []cell) []cell {
	var all []cell
	for _, holder := range holders {
		all = union(all, s.pointsTo[holder])
	}
	return all
}

func union(cells, more []cell) []cell {
	for _, c := range more {
		if !slices.Contains(cells, c) {
			cells = append(cells, c)
		}
	}
	return cells
}

func named(e ir.Expr) (cell, bool) {
	switch e := e.(type) {
	case *ir.LocalAddr:
		return cell{local: e.Local}, true
	case *ir.GlobalAddr:
		return cell{global: e.Global.ID}, true
	}
	return cell{}, false
}

func isPointer(t *ir.Type) bool { return t != nil && t.Kind == ir.Pointer }
