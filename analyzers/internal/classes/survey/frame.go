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

	locals []localState
	// outcomes has one for each assignment of a variable.
	outcomes []outcome
	// unnamed is that of the present call, if it assigns no variable.
	unnamed outcome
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
	// stepRoom and callRoom are storage for the activation's steps, and for those of one call.
	stepRoom, callRoom []Step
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
	begun  bool
	result Value
	steps  []Step
}

func (w *walker) pushFrame(a *Activation, shape *shape, caller *callSite) *frame {
	if w.calls == len(w.frames) {
		w.frames = append(w.frames, &frame{})
	}
	f := w.frames[w.calls]
	w.calls++
	a.Steps = f.stepRoom[:0]
	*f = frame{
		walker: w, Activation: a, shape: shape, caller: caller, callRoom: f.callRoom,
		locals: append(f.locals[:0], make([]localState, len(a.Function.Locals))...), outcomes: append(f.outcomes[:0], make([]outcome, shape.assignments)...),
	}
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
	for _, c := range f.shape.script(g) {
		if g == f.Function.Body {
			f.block = c.block
		}
		switch {
		case c.read != nil:
			f.access(f.value(c.read.Addr), false, Use{Span: &c.read.Span, Addr: c.read.Addr, Traits: f.extent(c.read.Addr)})
		case c.instr != nil:
			f.walkInstr(c.instr)
		case mayBeAddress(f.Function.Callee.Result):
			f.result = f.result.or(f.value(c.block.Exit.(*ir.Return).Value))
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

// finish takes the steps of a call or an allocation, and stores its result.
func (f *frame) finish(instr ir.Instr, dest ir.Expr, span *ir.Span) {
	o := &f.unnamed
	if local := localAt(dest); local != nil {
		o = f.outcomeOf(local, slices.Index(f.shape.variables[local.Index].assignments, instr))
	} else {
		*o = outcome{}
	}
	if !o.begun {
		o.steps = f.callRoom[:0]
		f.evaluate(instr, o)
		f.callRoom = o.steps
	}
	for _, step := range o.steps {
		f.take(step)
	}
	f.use(f.number(dest), Use{Action: accessBy(f.isOnDevice(), true), Span: span, Addr: dest})
	if dest != nil && len(o.result) > 0 && !f.shape.isVariable(dest) {
		f.store(f.value(dest), o.result)
	}
}

// outcomeOf returns that of a variable's n-th assignment.
func (f *frame) outcomeOf(local *ir.Local, n int) *outcome {
	return &f.outcomes[f.shape.variables[local.Index].firstAssignment+n]
}

func (f *frame) evaluate(instr ir.Instr, o *outcome) {
	outer := f.pending
	o.begun, f.pending = true, &o.steps
	switch instr := instr.(type) {
	case *ir.New:
		if into := localAt(instr.Dest); into == nil || f.isFollowed(into.Type) {
			o.result = f.allocate(Use{Span: &instr.Span, Memory: model.HeapMemory, Bytes: f.length(instr.Size)})
		}
	case *ir.Call:
		o.result = f.call(instr)
	}
	f.pending = outer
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
	} else if len(step.Callee.Steps) > 0 || f.shapes[step.Callee.Function].running {
		step.Callee.Callers = append(step.Callee.Callers, at)
	} else {
		return
	}
	step.Block, step.Kernel = f.block, f.ownKernel
	f.Steps = append(f.Steps, step)
}
