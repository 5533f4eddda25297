package survey

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// frame is an activation while it is being walked.
type frame struct {
	*walker
	*Activation
	shape *shape
	// caller is set for an allocator.
	caller *callSite

	locals   []localState
	outcomes map[ir.Instr]*outcome
	// depth counts the variables whose values are being found, and cycleDepth is the least depth of
	// those that were met again meanwhile.
	depth, cycleDepth, cycleSteps int

	block     *ir.Block
	ownKernel *ir.Directive
	// ownLaunch is set while a launch calls its kernel.
	ownLaunch *event.Call
	// rebound holds the variables that stand for device addresses here.
	rebound map[*ir.Local]Value
	// pending takes the steps of the call that is being evaluated, or is nil.
	pending *[]Step
}

type callSite struct {
	*frame
	call *ir.Call
}

type localState struct {
	value, address Value
	known          bool
	depth          int
}

// outcome is what a call or an allocation does. Its result may be needed before its turn comes.
type outcome struct {
	result Value
	steps  []Step
}

func newFrame(w *walker, a *Activation, caller *callSite) *frame {
	f := &frame{walker: w, Activation: a, shape: w.shapeOf(a.Function), caller: caller, locals: make([]localState, len(a.Function.Locals))}
	for _, param := range a.Function.Params {
		if f.shape.variables[param.Index].inMemory {
			f.store(f.localAddress(param), f.given(param))
		}
	}
	return f
}

func (f *frame) kernel() *ir.Directive {
	if f.ownKernel != nil {
		return f.ownKernel
	}
	return f.Kernel
}

func (f *frame) isOnDevice() bool { return f.kernel() != nil || f.Launch != nil }

func (f *frame) walkGraph(g *ir.Graph) {
	for _, b := range g.Blocks {
		if g == f.Function.Body {
			f.block = b
		}
		for _, instr := range b.Instrs {
			ir.Operands(instr, f.noteReads)
			f.walkInstr(instr)
		}
		switch exit := b.Exit.(type) {
		case *ir.Branch:
			f.noteReads(exit.Cond)
		case *ir.Return:
			if f.noteReads(exit.Value); exit.Value != nil && mayBeAddress(f.Function.Callee.Result) {
				f.result = f.result.or(f.value(exit.Value))
			}
		}
	}
}

func (f *frame) walkInstr(instr ir.Instr) {
	switch instr := instr.(type) {
	case *ir.Store:
		f.walkStore(instr)
	case *ir.Copy:
		to, from := f.value(instr.Dst), f.value(instr.Src)
		f.access(from, false, Use{Span: &instr.Span, Addr: instr.Src, Traits: f.extent(instr.Src)})
		f.access(to, true, Use{Span: &instr.Span, Addr: instr.Dst, Traits: f.extent(instr.Dst)})
		f.copyPointers(to, from, instr.Type)
		f.useNumbers(instr.Type, Use{Action: accessBy(f.isOnDevice(), true), Span: &instr.Span, Traits: Uncertain})
	case *ir.Fill:
		f.access(f.value(instr.Dst), true, Use{Span: &instr.Span, Addr: instr.Dst, Traits: Initial | Many})
	case *ir.New:
		f.finish(instr, instr.Dest, &instr.Span)
	case *ir.Call:
		f.finish(instr, instr.Dest, &instr.Span)
	case *ir.Delete:
		f.use(f.value(instr.Pointer), Use{Action: Free, Span: &instr.Span, Addr: instr.Pointer})
	case *ir.Directive:
		f.walkDirective(instr)
	}
}

func (f *frame) walkStore(store *ir.Store) {
	if f.isVariable(store.Addr) {
		return
	}
	switch to := f.value(store.Addr); {
	case store.Type.IsPointer():
		f.store(to.each(f.firstPointer), f.value(store.Value))
	default:
		traits := f.extent(store.Addr)
		if ir.IsZero(store.Value) || f.Function.Role == ir.StaticInit {
			traits |= Initial
		}
		f.access(to, true, Use{Span: &store.Span, Addr: store.Addr, Traits: traits})
		if mayBeAddress(store.Type) {
			f.use(f.value(store.Value), Use{Action: Escape, Span: &store.Span})
		}
	}
}

// firstPointer returns the place of a pointer that is stored at the start of another, which may be a
// system record that lowering fills itself.
func (f *frame) firstPointer(p *place.Place) *place.Place {
	if p.Type != nil && p.Type.Record != nil && len(p.Type.Record.Fields) == 0 {
		return f.Places.Word(p, p.Type.Record)
	}
	return p
}

// isVariable reports whether an address is that of a variable which is not in memory.
func (f *frame) isVariable(addr ir.Expr) bool {
	local := localAt(addr)
	return local != nil && !f.shape.variables[local.Index].inMemory
}

// finish takes the steps of a call or an allocation, and stores its result.
func (f *frame) finish(instr ir.Instr, dest ir.Expr, span *ir.Span) {
	o := f.outcome(instr)
	for _, step := range o.steps {
		f.take(step)
	}
	f.use(f.number(dest), Use{Action: accessBy(f.isOnDevice(), true), Span: span, Addr: dest})
	if dest != nil && len(o.result) > 0 && !f.isVariable(dest) {
		f.store(f.value(dest), o.result)
	}
}

func (f *frame) outcome(instr ir.Instr) *outcome {
	o := f.outcomes[instr]
	if o != nil {
		return o
	}
	if o = (&outcome{}); f.outcomes == nil {
		f.outcomes = map[ir.Instr]*outcome{}
	}
	f.outcomes[instr] = o
	defer func(outer *[]Step) { f.pending = outer }(f.pending)
	f.pending = &o.steps
	switch instr := instr.(type) {
	case *ir.New:
		if into := localAt(instr.Dest); into == nil || f.isFollowed(into.Type) {
			o.result = f.allocate(Use{Span: &instr.Span, Memory: model.HeapMemory, Bytes: f.length(instr.Size)})
		}
	case *ir.Call:
		o.result = f.call(instr)
	}
	return o
}

func (f *frame) allocate(u Use) Value {
	block := Value{f.Places.New(place.Place{Kind: place.Block})}
	if u.Action = Allocate; f.isOnDevice() {
		u.Memory, u.API = model.DeviceMemory, nil
	}
	f.use(block, u)
	return block
}

func (f *frame) store(holder, target Value) {
	for _, h := range holder {
		for _, t := range target {
			f.Stores = append(f.Stores, Store{h, t})
		}
	}
}

// copyPointers notes the stores that a copy of an object of a type, which may be nil, amounts to.
func (f *frame) copyPointers(to, from Value, t *ir.Type) {
	switch {
	case t == nil || !t.MayHoldPointers() || !f.matters(t):
	case t.Kind == ir.Array:
		f.copyPointers(to, from, t.Elem)
	case t.IsPointer():
		f.store(to, f.pointee(from))
	case t.Record != nil && len(t.Record.Fields) == 0:
		f.store(f.word(to, t.Record), f.pointee(f.word(from, t.Record)))
	case t.Record != nil && f.Places.IsWrapper(t.Record):
		for _, field := range t.Record.Fields {
			if field.Type.MayHoldPointers() {
				f.copyPointers(f.member(to, t.Record, field), f.member(from, t.Record, field), field.Type)
			}
		}
	}
}

// handOut notes what an entry's caller gets.
func (f *frame) handOut() {
	f.use(f.result, Use{Action: HandOut, Span: &f.Function.Span})
}

// noteReads notes the loads of numbers in an expression, which may be nil.
func (f *frame) noteReads(e ir.Expr) {
	ir.Inspect(e, func(e ir.Expr) {
		load, ok := e.(*ir.Load)
		if !ok || localAt(load.Addr) != nil {
			return
		}
		if !load.Type.IsPointer() {
			f.access(f.value(load.Addr), false, Use{Span: &load.Span, Addr: load.Addr, Traits: f.extent(load.Addr)})
		}
	})
}

func (f *frame) extent(addr ir.Expr) Traits {
	if f.shape.varies(addr) {
		return Many
	}
	return 0
}

// access notes a read or a write by the side that runs the code.
func (f *frame) access(v Value, write bool, u Use) {
	u.Action = accessBy(f.isOnDevice(), write)
	f.use(v, u)
	f.use(f.number(u.Addr), u)
}

func accessBy(device, write bool) Action {
	switch {
	case device && write:
		return DeviceWrite
	case device:
		return DeviceRead
	case write:
		return HostWrite
	}
	return HostRead
}

func (f *frame) use(v Value, u Use) {
	if len(v) > 1 {
		u.Traits |= Uncertain
	}
	for _, p := range v {
		if u.Place = p; p.Kind != place.Unknown && !f.repeats(&u) {
			f.add(Step{Use: new(u)})
		}
	}
}

// repeats reports whether an access tells no more than the last use of its place.
func (f *frame) repeats(u *Use) bool {
	const window = 8
	if f.pending != nil || u.Site != nil {
		return false
	}
	for _, step := range slices.Backward(f.Steps[max(0, len(f.Steps)-window):]) {
		if step.Use == nil || step.Kernel != f.ownKernel {
			return false
		} else if step.Use.Place == u.Place {
			return step.Use.Action == u.Action && step.Use.Traits == u.Traits && u.Action&(Free|Fit) == 0
		}
	}
	return false
}

func (f *frame) add(step Step) {
	if f.pending != nil {
		*f.pending = append(*f.pending, step)
	} else {
		f.take(step)
	}
}

func (f *frame) take(step Step) {
	at := Position{f.Activation, len(f.Steps)}
	if step.Use != nil {
		step.Use.Position = at
	} else if len(step.Callee.Steps) > 0 || f.running[step.Callee.Function] {
		step.Callee.Callers = append(step.Callee.Callers, at)
	} else {
		return
	}
	step.Block, step.Kernel = f.block, f.ownKernel
	f.Steps = append(f.Steps, step)
}
