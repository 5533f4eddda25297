package library

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/model"
)

// This file runs the code of a queued operation. A kernel runs once, for an arbitrary work-item, whose
// indices are counters: a[i] in a range of n then uses a[0:n].

// queuedCode is a call that an operation makes. The sizes are those of a kernel's range, if it is one.
type queuedCode struct {
	call              *machine.Call
	sizes, localSizes []sym.Value
	// takesIndex says that the call's argument number index is to be the work-item's.
	takesIndex bool
	index      int
	// isLaunch says that the sizes count groups. parameters holds the copies of its arguments that are objects.
	isLaunch   bool
	parameters []*memory.Object
}

func isKernel(e model.Effect) bool {
	action, submits := e.Action.(model.Submit)
	return submits && action.IsKernel()
}

// prepare evaluates what an operation runs, which is nil if it runs nothing.
func (c queueCall) prepare(s *machine.State, action model.Submit) *queuedCode {
	if action.Runs == nil {
		return nil
	}
	values := func(list []model.Expr) (all []sym.Value) {
		for _, e := range list {
			all = append(all, s.Facts.Simplify(c.value(s, e)))
		}
		return all
	}
	code := &queuedCode{sizes: values(action.Range), localSizes: values(action.LocalRange)}
	if action.Groups != nil {
		code.sizes, code.isLaunch = values(action.Groups), true
		c.prepareLaunch(s, action, code)
		return code
	}
	code.call = c.callback(s, c.eval(s, action.Runs), c.arguments(s, model.Callable{Args: action.Args}), sym.Varying)
	if callee := code.call.Callee; callee != nil {
		if code.index = len(action.Args); callee.Method {
			code.index++
		}
		code.takesIndex = code.sizes != nil && code.index < len(code.call.Args)
	}
	return code
}

// runCode makes the call for all work-items, and returns the state after them.
func (c queueCall) runCode(s *machine.State, code *queuedCode) *machine.State {
	defer c.Leave(c.Scope)
	call, first := code.call, len(c.Operation.Uses)
	once := func(s *machine.State) *machine.State { return c.runOnce(s, code) }
	if code.isLaunch {
		c.Launched = c.launchOf(code)
	}
	if !code.isLaunch && (call.Callee == nil || c.Flow.Traits(c.bodyOf(call))&(flow.Offloads|flow.Waits) != 0) {
		s = cmp.Or(once(s.Fork()), s)
	} else {
		s = c.ForMany(s, once)
	}
	op := c.Operation
	uses := slices.Clone(op.Uses[first:])
	if call.Callee != nil && call.Callee.Method {
		own := ownedBy(s, call.Args[0])
		uses = plist.Filter(uses, func(u pending.Use) bool { return !slices.Contains(own, u.Object) })
	}
	// No other code can name the storage behind a pointer that each work-item gets anew.
	op.Uses = append(op.Uses[:first], plist.Filter(uses, func(u pending.Use) bool { return !u.Object.Address().Is(sym.Varying) })...)
	if code.sizes != nil {
		c.accountFor(s, uses)
	}
	return s
}

// ownedBy returns a function object, of which an operation has its own copy, and the storage that is
// copied or kept alive with it: that of the members which have destructors.
func ownedBy(s *machine.State, object machine.Argument) []*memory.Object {
	o, offset := s.Resolve(object.Value)
	owned, record := []*memory.Object{o}, flow.RecordAt(object.Type)
	if o == nil || record == nil {
		return owned
	}
	for _, field := range record.Fields {
		if member := field.Type.Innermost().Record; member != nil && member.Destructor != nil {
			for _, held := range s.Pointees(o, constraint.Bytes(offset.Plus(field.Offset), field.Type.Size)) {
				s.EachReachable(held.Address(), func(o *memory.Object) { owned = append(owned, o) })
			}
		}
	}
	return owned
}

func (c queueCall) runOnce(s *machine.State, code *queuedCode) *machine.State {
	call := *code.call
	c.WorkItem = nil
	for d, size := range code.sizes {
		var localSize sym.Value
		if d < len(code.localSizes) {
			localSize = code.localSizes[d]
		}
		c.WorkItem = append(c.WorkItem, c.axis(axisKey{d, size, localSize, code.isLaunch}))
	}
	var index *memory.Object
	if code.takesIndex {
		call.Args = slices.Clone(call.Args)
		index = c.passIndex(s, &call.Args[code.index])
	}
	end := c.Paths.JoinInto(c.Invoke(s, &call))
	if end != nil && index != nil {
		c.Storage.Discard(end, index)
	}
	return end
}

// axisKey gives kernels with the same range the same work-item, so that their accesses can be compared.
type axisKey struct {
	dimension       int
	size, localSize sym.Value
	countsGroups    bool
}

func (x *Library) axis(key axisKey) machine.Axis {
	axis, known := x.axes[key]
	if known {
		return axis
	}
	if key.countsGroups {
		axis = x.NewGridAxis(key.size, key.localSize)
	} else {
		axis = x.NewAxis(key.size, key.localSize)
	}
	if !axis.Size.Is(sym.Varying) {
		x.axes[key] = axis
	}
	return axis
}

// passIndex makes an argument the work-item's index: a number, or an object with a word for each
// dimension, which it returns.
func (c queueCall) passIndex(s *machine.State, arg *machine.Argument) *memory.Object {
	if arg.Type.IsNumber() && !arg.Type.IsFloat() {
		arg.Value = c.WorkItem[0].Global
	}
	if arg.Type.IsScalar() && !arg.Type.Reference {
		return nil
	}
	size := int64(memory.PointerSize)
	if t := arg.Type.Pointee(); t != nil && t.IsScalar() {
		size = memory.ScalarSize(t)
	}
	index := c.Storage.Allocate(s, event.Storage{Class: event.Temporary}, nil)
	for d, axis := range c.WorkItem {
		c.Data.Put(s, index, c.Int(int64(d)*size), size, axis.Global, false)
	}
	arg.Value = index.Address()
	return index
}

// accountFor tells the coverage what storage a kernel needed to know. For a use whose bytes are not known,
// it adds a coarser use that is sure to happen.
func (c queueCall) accountFor(s *machine.State, uses []pending.Use) {
	for _, u := range uses {
		if !u.Object.InLibrary {
			c.Require(s, u.Object)
		}
		add := func(set constraint.ByteSet) {
			sure := u
			sure.ByteSet, sure.Pattern = set, constraint.Pattern{}
			s.Pending().AddUse(c.Operation, sure)
		}
		if u.Lo != nil && u.IsEmpty() {
			continue
		}
		// A kernel is taken to have work, however much of it has been lost.
		if !u.Sparse && u.Is(sym.Havoc) && !u.Lo.Is(sym.Havoc) {
			add(constraint.Dense(constraint.Bytes(u.Lo, 1)))
		}
		// Wherever the bytes lie, work on the whole block meets them.
		if content := s.Content(u.Object); content != nil && content.Size != nil {
			if whole := constraint.Sized(c.Zero, content.Size); !s.Covers(whole, u.Interval) {
				add(constraint.ByteSet{Interval: whole, Sparse: true})
			}
		}
	}
}

// askWorkItem answers a question about a dimension of the work-item that is running.
func (c *operands) askWorkItem(question model.Builtin, dimension sym.Value) sym.Value {
	axis := c.Axis(dimension)
	switch question {
	case model.GlobalID:
		return axis.Global
	case model.LocalID:
		return axis.Local
	case model.GroupID:
		return axis.Group
	case model.GlobalSize:
		return axis.Size
	default:
		return axis.LocalSize
	}
}
