package engine

import (
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// question is a call whose result is taken to be the same wherever it is asked, so that two tests
// of it agree.
type question struct {
	callee ir.ID
	args   [3]value
}

type answer struct {
	value value
	site  ir.Span
}

// escape hands what a pointer leads to, and all that is reachable from there, to code out of sight.
func (x *machine) escape(s *state, v value) {
	if h := x.handles[v]; h != nil {
		h.escaped = true
	}
	x.eachReachable(s, v, func(o *object) { x.obscure(s, o) })
}

// escapeFrom lets the pointers in a stretch of o escape.
func (x *machine) escapeFrom(s *state, o *object, at interval) {
	if c := x.content(s, o); c != nil {
		for _, target := range x.pointees(s, c, at) {
			x.escape(s, target.address())
		}
	}
}

func (x *machine) eachReachable(s *state, v value, visit func(*object)) {
	var seen []*object
	for work := x.targets(v, nil); len(work) > 0; {
		o := work[0]
		work = work[1:]
		if c := x.content(s, o); c != nil && !o.constant && !slices.Contains(seen, o) {
			seen, work = append(seen, o), append(work, x.pointees(s, c, interval{})...)
			x.entry.steps++
			visit(o)
		}
	}
}

// writable returns what a callee may write through its ith argument, and the type of that.
func (x *machine) writable(inv *invocation, i int) (b buffer, t *ir.Type, ok bool) {
	arg := inv.args[i]
	declared := arg.typ
	if inv.callee != nil && i < len(inv.callee.Params) {
		declared = inv.callee.Params[i]
	}
	if arg.value.Base() == nil || declared != nil && (!declared.IsPointer() || declared.Elem != nil && declared.Elem.IsReadOnly()) {
		return b, nil, false
	}
	b, t = buffer{address: arg.value, origin: origin{span: arg.span, addr: arg.expr, possible: true, anySpace: true}}, arg.typ.Pointee()
	member, isMember := arg.expr.(*ir.Member)
	if declared != nil && declared.Reference || inv.callee != nil && inv.callee.Method && i == 0 || isMember && member.Type != nil && member.Type.Kind != ir.Array {
		b.size = x.sizeOf(t)
	}
	return b, t, true
}

// scribble accounts for what a callee may write through its arguments.
func (x *machine) scribble(s *state, inv *invocation, pointers bool) {
	for i := range inv.args {
		if b, t, ok := x.writable(inv, i); ok {
			if o, at := x.use(s, b, true); o != nil {
				x.forget(s, o, at, pointers && t.MayHoldPointers(), x.varying()|x.doubt(s, o, t, inv)|x.overreach(s, o, at))
				x.forgetAliases(s, o, pointers && t.MayHoldPointers())
			}
		}
	}
}

// scribbleDeep is for the storage that an argument leads to only by way of other storage.
func (x *machine) scribbleDeep(s *state, arg argument) {
	direct := x.targets(arg.value, nil)
	x.eachReachable(s, arg.value, func(o *object) {
		if !slices.Contains(direct, o) {
			o = x.touch(s, access{origin: origin{possible: true, anySpace: true}, object: o, offset: x.Zero, write: true})
			x.forget(s, o, interval{}, false, x.varying()|sym.Havoc)
		}
	})
}

// callLibrary is a call of a system function that has no model. It offloads nothing.
func (x *machine) callLibrary(s *state, inv *invocation, result *ir.Type) *state {
	if inv.callee.Name == "std::function::operator()" {
		// The closure has whatever escaped when it was stored.
		x.eachObject(s.fork(), func(o *object, c *content) {
			if c.vague {
				x.escape(s, o.address())
			}
		})
		return x.callUnseen(s, inv, result)
	}
	// A C++ library may keep the pointers that it is given, and call the closures.
	keeps := strings.Contains(inv.callee.Name, "::") && !strings.HasSuffix(inv.callee.Name, "operator<<") && !strings.HasSuffix(inv.callee.Name, "operator>>")
	for i, arg := range inv.args {
		o, offset := x.resolve(s, arg.value)
		record := flow.RecordAt(arg.typ)
		switch {
		case o == nil:
		case o.function != nil || record != nil && record.Invoke != nil:
			x.loseControl(s, inv)
		case !keeps || x.content(s, o) == nil:
		case inv.callee.Method && i > 0 && i < len(inv.callee.Params) && inv.callee.Params[i].IsPointer() && !inv.callee.Params[i].Reference:
			x.escape(s, arg.value)
		case i < len(inv.callee.Params) && (inv.callee.Params[i].Reference || !inv.callee.Params[i].IsPointer() || inv.callee.Method):
			for _, target := range x.pointees(s, x.content(s, o), sized(offset, x.sizeOf(arg.typ.Pointee()))) {
				x.escape(s, target.address())
				x.forget(s, target, interval{}, false, x.varying())
			}
		}
	}
	x.scribble(s, inv, true)
	return x.unknownResult(s, inv, result, len(inv.args) > 0)
}

// loseControl is for a library that calls the user's code in a way that no model describes.
func (x *machine) loseControl(s *state, inv *invocation) {
	for _, arg := range inv.args {
		x.scribbleDeep(s, arg)
		x.escape(s, arg.value)
	}
	x.disturbGlobals(s)
}

// callUnseen is a call of a function of the user's that is not in sight.
func (x *machine) callUnseen(s *state, inv *invocation, result *ir.Type) *state {
	for _, arg := range inv.args {
		x.scribbleDeep(s, arg)
		if x.kernel == nil {
			x.escape(s, arg.value)
		}
	}
	x.scribble(s, inv, true)
	if x.kernel == nil && (inv.callee == nil || inv.callee.ID != ir.UnknownFunction) {
		x.disturbGlobals(s)
	}
	return x.unknownResult(s, inv, result, inv.callee != nil && inv.callee.ID != ir.UnknownFunction)
}

func (x *machine) disturbGlobals(s *state) {
	for _, o := range x.externals {
		if s.memory.Get(o.atom.ID) != nil {
			x.disturb(s, o)
		}
	}
	s.disturbed = true
}

func (x *machine) disturb(s *state, o *object) {
	if c := x.content(s, o); !c.vague || len(c.cells) != 1 || c.cells[0].kind != blobCell || len(c.mappings)+len(c.stains) > 0 {
		x.escape(s, o.address())
		x.forget(s, o, interval{}, true, sym.Havoc)
	}
}

func (x *machine) unknownResult(s *state, inv *invocation, t *ir.Type, repeatable bool) *state {
	if inv.dest != nil {
		x.fill(s, buffer{inv.dest, x.sizeOf(t), origin{span: inv.span}}, false, true)
		return s
	}
	s.result = x.unknown(t)
	if t.IsPointer() {
		// The result may point into an argument.
		o := x.objectAt(s.result.Base())
		for _, arg := range inv.args {
			if arg.typ != nil && arg.typ.IsPointer() && mayLeadInto(t, arg.typ) {
				x.mayBe(o, arg.value)
			}
		}
	}
	if !repeatable || t.Kind != ir.Int || len(inv.args) > len(question{}.args) || x.region != nil {
		return s
	}
	q := question{callee: inv.callee.ID}
	for i, arg := range inv.args {
		if _, _, writes := x.writable(inv, i); writes {
			return s
		}
		q.args[i] = arg.value
	}
	if earlier, ok := x.answers[q]; ok && earlier.site != inv.span {
		s.result = earlier.value
	} else {
		x.answers[q] = answer{s.result, inv.span}
	}
	return s
}

// mayLeadInto reports whether a result may point into what an argument points to, going by types.
func mayLeadInto(result, argument *ir.Type) bool {
	to, from := result.Elem, argument.Elem
	return to == nil || from == nil || to.Kind == from.Kind || to.Kind == ir.Void || from.Kind != ir.Int && from.Kind != ir.Float
}

// doubt returns Havoc if a function of the user's may well have left a struct's members as they were.
func (x *machine) doubt(s *state, o *object, t *ir.Type, inv *invocation) sym.Flags {
	if c := x.content(s, o); c != nil && len(c.cells) > 0 && t != nil && t.Kind == ir.Struct && (inv.callee == nil || !inv.callee.System) {
		return sym.Havoc
	}
	return 0
}
