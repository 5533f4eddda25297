package survey

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/internal/ir"
)

// shape is what all activations of a function share.
type shape struct {
	// variables is indexed by ir.Local.Index.
	variables []variable
	scripts   map[*ir.Graph][]cue
	// known holds its activations, but for those as a root.
	known map[activationKey]*Activation
	// walked says that it has an activation, and running that one is being walked.
	walked, running bool
	// assignments counts those of all its variables.
	assignments int
	// storedIn holds the member to which the function assigns each variable that never changes.
	storedIn map[*ir.Local]*ir.Member
	// enclosing holds the data regions around each instruction that lies in one, the outermost first.
	enclosing map[ir.Instr][]*ir.Directive

	askedAllocator, isAllocator bool
}

// variable is a local.
type variable struct {
	// assignments holds each Store, Call and New that assigns it.
	assignments []ir.Instr
	// firstAssignment is the number of the first of them, among the function's.
	firstAssignment int
	// inMemory says that its address is taken, so that it needs a place.
	inMemory bool
	// shared is that place, if all activations have the same.
	shared *place.Place
	// varies caches shape.varies.
	varies, askedVaries bool
}

func (w *walker) shapeOf(f *ir.Function) *shape {
	s := w.shapes[f]
	if s != nil {
		return s
	}
	s = &shape{variables: make([]variable, len(f.Locals)), scripts: map[*ir.Graph][]cue{}, known: map[activationKey]*Activation{}}
	w.shapes[f] = s
	// A mention that is neither a load, nor an assignment, nor a list item takes the address.
	taken := make([]int, len(f.Locals))
	direct := func(addr ir.Expr) *ir.Local {
		local := localAt(addr)
		if local != nil {
			taken[local.Index]--
		}
		return local
	}
	assign := func(addr ir.Expr, by ir.Instr) {
		if local := direct(addr); local != nil {
			s.variables[local.Index].assignments = append(s.variables[local.Index].assignments, by)
		}
	}
	f.Body.Exprs(func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.LocalAddr:
			taken[e.Local.Index]++
		case *ir.Load:
			direct(e.Addr)
		case *ir.FuncAddr:
			if g := w.program.Functions[e.Callee.ID]; g != nil {
				w.addressed[g] = true
			}
		}
	})
	f.Body.Instrs(func(instr ir.Instr) {
		switch instr := instr.(type) {
		case *ir.Store:
			assign(instr.Addr, instr)
			if member, ok := instr.Addr.(*ir.Member); ok && member.Owner != nil && instr.Type.Kind == ir.Int && !ir.IsZero(instr.Value) {
				w.Assigners[memberKey(member)] = append(w.Assigners[memberKey(member)], f)
				s.noteStoredVariable(member, instr.Value)
			}
		case *ir.Call:
			assign(instr.Dest, instr)
		case *ir.New:
			assign(instr.Dest, instr)
		case *ir.Directive:
			eachItem(instr, func(_ *ir.Clause, item *ir.Item) { direct(item.Base) })
			s.noteRegion(instr)
		}
	})
	for i, local := range f.Locals {
		s.variables[i].inMemory = taken[i] > 0 || !local.Type.IsScalar()
		s.variables[i].firstAssignment = s.assignments
		s.assignments += len(s.variables[i].assignments)
	}
	return s
}

func (s *shape) noteStoredVariable(member *ir.Member, value ir.Expr) {
	if load, ok := value.(*ir.Load); ok && localAt(load.Addr) != nil {
		if s.storedIn == nil {
			s.storedIn = map[*ir.Local]*ir.Member{}
		}
		s.storedIn[localAt(load.Addr)] = member
	}
}

func (s *shape) noteRegion(d *ir.Directive) {
	if !d.Has(ir.TargetData) || d.Body == nil {
		return
	}
	if s.enclosing == nil {
		s.enclosing = map[ir.Instr][]*ir.Directive{}
	}
	d.Body.Instrs(func(instr ir.Instr) { s.enclosing[instr] = append(s.enclosing[instr], d) })
}

func localAt(addr ir.Expr) *ir.Local {
	if addr, ok := addr.(*ir.LocalAddr); ok {
		return addr.Local
	}
	return nil
}

// varies reports whether a value depends on a variable that is assigned again, as a loop's counter is.
func (s *shape) varies(e ir.Expr) (varies bool) {
	ir.Inspect(e, func(e ir.Expr) {
		if local := localAt(e); local != nil && !varies {
			varies = s.variableVaries(&s.variables[local.Index], local)
		}
	})
	return varies
}

func (s *shape) variableVaries(v *variable, local *ir.Local) bool {
	if v.askedVaries || !local.Type.IsScalar() {
		return v.varies
	}
	v.askedVaries = true
	v.varies = slices.ContainsFunc(v.assignments, func(instr ir.Instr) (varies bool) {
		switch instr := instr.(type) {
		case *ir.Store:
			ir.Inspect(instr.Value, func(e ir.Expr) { varies = varies || localAt(e) == local })
			return varies || s.varies(instr.Value)
		case *ir.Call:
			return slices.ContainsFunc(instr.Args, func(arg ir.Arg) bool { return s.varies(arg.Value) })
		}
		return false
	})
	return v.varies
}
