package survey

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// maxActivations bounds those of one function. What its later calls are given escapes.
const maxActivations = 1000

// walker makes the activations of one program.
type walker struct {
	*Survey
	ctx       context.Context
	program   *ir.Program
	flow      *flow.Program
	reachable bool

	shapes    map[*ir.Function]*shape
	addressed map[*ir.Function]bool
	// callable caches targets.
	callable map[callKind][]*ir.Function
	// frames holds one for each depth of calls, whose storage all activations at that depth use in turn.
	frames []*frame
	calls  int // the present depth
	// offloaded holds the records that a directive or a kernel names. A pointer to any other record
	// whose members have names of their own need not be followed.
	offloaded map[ir.ID]bool
	// entered holds those among them of which a whole object is entered.
	entered   []*ir.Record
	mattering map[*ir.Record]bool
	// scratch holds the one place for the wrappers of each type that are locals of host-only functions.
	scratch  map[ir.ID]*place.Place
	borrowed map[ir.ID]bool
}

type activationKey struct {
	onDevice bool
	args     string
	// caller and call are set for an allocator.
	caller *Activation
	call   *ir.Call
}

func newWalker(ctx context.Context, program *ir.Program, described *flow.Program) *walker {
	w := &walker{
		Survey: &Survey{
			Places: place.NewTable(place.FindRecords(described.Functions, program.Globals)), Handed: map[ir.ID]bool{}, Whole: map[ir.ID]bool{},
			Assigners: map[Product][]*ir.Function{},
		},
		ctx: ctx, program: program, flow: described, reachable: true,
		shapes:    map[*ir.Function]*shape{},
		addressed: map[*ir.Function]bool{}, callable: map[callKind][]*ir.Function{},
		offloaded: map[ir.ID]bool{},
		mattering: map[*ir.Record]bool{}, scratch: map[ir.ID]*place.Place{},
	}
	// A library's habits show in all of its entries, whichever program answers for them.
	if program.Main != nil {
		w.borrowed = program.BorrowedFunctions()
	}
	for _, f := range described.Functions {
		if described.Traits(f)&flow.Offloads != 0 {
			f.Body.Instrs(w.noteOffloadedRecords)
		}
		if f.Callee.Space != ir.HostFunction {
			w.noteRecordsOf(f.Body)
		}
	}
	return w
}

func (w *walker) walkRoot(f *ir.Function) {
	args := make([]Value, len(f.Params)+1)
	for i, param := range f.Params {
		if param.Type.IsPointer() && w.isFollowed(param.Type) {
			args[i] = Value{w.Places.New(place.Place{Kind: place.Given, Name: param.Name})}
		}
	}
	if f.Result != nil {
		args[len(f.Params)] = Value{w.Places.New(place.Place{Kind: place.Given})}
	}
	w.Roots = append(w.Roots, w.walk(&Activation{Function: f, Args: args}, nil))
}

// activate returns the activation of f for some arguments, or nil if it is not to be walked.
func (w *walker) activate(f *ir.Function, args []Value, from *frame, call *ir.Call) *Activation {
	spelt := make([]byte, 0, 64)
	for _, arg := range args {
		spelt = append(spelt, byte(len(arg)))
		for _, p := range arg {
			spelt = binary.AppendUvarint(spelt, uint64(p.Number))
		}
	}
	key := activationKey{onDevice: from.isOnDevice() || from.ownLaunch != nil, args: string(spelt)}
	shape := w.shapeOf(f)
	var caller *callSite
	if shape.isAllocator || !shape.askedAllocator && w.isAllocator(f) {
		key.caller, key.call, caller = from.Activation, call, &callSite{from, call}
	}
	if known := shape.known[key]; known != nil {
		return known
	}
	if shape.running || len(shape.known) == maxActivations || w.ctx.Err() != nil {
		return nil
	}
	a := &Activation{Function: f, Args: slices.Clone(args), Kernel: from.kernel(), Launch: cmp.Or(from.ownLaunch, from.Launch)}
	shape.known[key] = a
	return w.walk(a, caller)
}

func (w *walker) walk(a *Activation, caller *callSite) *Activation {
	f := a.Function
	if a.Reachable = w.reachable; a.Launch == nil && runsOnlyOnDevice(f) {
		a.Launch = &event.Call{}
	}
	shape := w.shapeOf(f)
	isRoot, isFirst := w.calls == 0, !shape.walked
	shape.walked, shape.running = true, true
	fr := w.pushFrame(a, shape, caller)
	if fr.walkGraph(f.Body); isFirst {
		fr.exposeNumbers()
	}
	if isRoot && f.Role == ir.Ordinary {
		fr.handOut()
	}
	if fr.stepRoom, a.Steps = a.Steps, nil; len(fr.stepRoom) > 0 {
		a.Steps, w.Activations = slices.Clone(fr.stepRoom), append(w.Activations, a)
	}
	shape.running = false
	w.calls--
	return a
}

func (w *walker) hasWalked(f *ir.Function) bool { return w.shapes[f] != nil && w.shapes[f].walked }

// isAllocator reports whether f returns a block that it may have allocated.
func (w *walker) isAllocator(f *ir.Function) bool {
	shape := w.shapeOf(f)
	if shape.askedAllocator {
		return shape.isAllocator
	}
	shape.askedAllocator = true
	result := f.Callee.Result
	if !result.IsPointer() || result.Reference || !w.isFollowed(result) {
		return false
	}
	f.Body.Instrs(func(instr ir.Instr) { shape.isAllocator = shape.isAllocator || w.allocates(instr) })
	return shape.isAllocator
}

func (w *walker) allocates(instr ir.Instr) bool {
	switch instr := instr.(type) {
	case *ir.New:
		return true
	case *ir.Call:
		if instr.Callee == nil {
			return false
		}
		if m := w.flow.Model(instr.Callee); m != nil {
			return !instr.Callee.Method && allocates(m) || instr.Callee.Result.IsPointer() && !instr.Callee.Result.Reference && allocates(m)
		}
		callee := w.program.Functions[instr.Callee.ID]
		return callee != nil && w.isAllocator(callee)
	}
	return false
}
