package engine

import (
	"context"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

type value = sym.Value

// machine is what all paths of one program share.
type machine struct {
	scope
	*sym.Space

	ctx     context.Context
	limits  Limits
	program *ir.Program
	flow    *flow.Program
	journal *journal

	unified bool
	// missesMapper says that any struct may have a mapper that is out of sight.
	missesMapper bool
	defines      map[string]bool
	mappers      map[mapperKey]*ir.Mapper
	variants     map[ir.ID][]*ir.Variant

	// deviceCount is also the number of the initial device.
	deviceCount value
	// someFloat and someVaryingFloat stand for all floating-point numbers that are not followed.
	someFloat, someVaryingFloat value

	objects map[uint32]*object // by the ID of their address
	named   map[objectName]*object
	// locals holds one object for each variable, which will do since recursion is not followed.
	locals    map[*ir.Function][]*object
	externals []*object
	twins     map[twinKey]*object
	unknowns  map[unknownKey]value
	answers   map[question]answer
	counters  map[counterKey]*sym.Atom
	handles   map[value]*handle
	depobjs   map[value]dependence

	// stepwise holds the loops that turned out to reach a directive by a way that flow did not see.
	stepwise  map[*flow.Loop]bool
	histories map[*ir.Function]*history
	// spent is the steps of all entries but main.
	spent   int
	reached map[*ir.Function]bool
	// borrowed holds the functions that another program runs for unknown callers.
	borrowed map[ir.ID]bool
	cutOff   map[*ir.Function]bool
	entered  map[*ir.Function]bool

	// started holds the APIs that have been used, and startedBefore those that had been when a
	// static object's constructor returned.
	started       []*model.API
	startedBefore map[*object][]*model.API

	entry *entry
}

// entry is what the paths from one entry point share.
type entry struct {
	// open says that its callers are not in sight.
	open          bool
	steps, budget int
	dataRegions   map[*ir.Directive]bool
	launches      int
	visits        map[*ir.Function]visits
	moments       map[momentKey]moment
	symbols       map[symbolKey]*sym.Atom
	references    ledger
	// resultReads holds the host's reads that on some path get data that a device sent back, and
	// scratchReads the logged reads of a device's scratch space, by their index in the log.
	resultReads  map[readSite]bool
	scratchReads map[int]readSite
	oldCopies    map[*object]oldCopy

	idleUpdates   []idleUpdate
	usefulUpdates map[reference]bool
}

// scope is where the execution stands. Constructs change it and restore it when they end.
type scope struct {
	frame *frame
	now   moment
	// instr, or else block, is being executed, and has asked for serial symbols so far.
	instr  ir.Instr
	block  *ir.Block
	serial int

	loop     *activeLoop
	region   *region
	kernel   *kernel
	deferred *operation
	task     *task
	team     *team
	group    *taskGroup
	exit     *exitPhase
	// shares is the body whose outermost loop is divided among threads.
	shares *flow.Graph
	// destroying is the variable whose destructor is running at the end of its scope.
	destroying *destruction
	// expansion collects the maps of the mapper that is running.
	expansion *expansion
	dispatch  bool
	// inModel says that a model's variables may hold pointers that memory does not.
	inModel bool
	// exclusive says that other threads are kept out, or that their updates are combined.
	exclusive bool
	// quiet says that the execution is only a probe.
	quiet bool
}

func (x *machine) restore(saved scope) { x.scope = saved }

// frame is one activation of a function.
type frame struct {
	function *ir.Function
	caller   *frame
	call     ir.Span
	depth    int
	id       moment
	locals   []*object
	// rebound holds the variables that a construct has given other storage, by their own address.
	rebound map[binding]value
	// entered lists the objects on which this activation took a reference.
	entered []*object
	// ending says that only the ends of variables stand between here and the function's return.
	ending *ir.Return
	// running is the block that is being executed, and calling its latest call.
	running *ir.Block
	calling *ir.Call
}

type binding struct {
	address value
	member  bool
}

// A moment names a chain of calls and loop passes. What two paths create at the same instruction
// and moment is the same symbol or object, which is what lets the paths join again.
type moment uint32

type momentKey struct {
	parent moment
	instr  ir.Instr
	block  *ir.Block
	n      int
}

type symbolKey struct {
	momentKey
	role role
}

// role keeps apart the symbols that one instruction makes for different ends.
type role uint8

const (
	numberRole role = iota
	pointerRole
	handleRole
	blobRole
	operationRole
	objectRole // plus the storage class
)

func (x *machine) here() momentKey {
	x.serial++
	return momentKey{x.now, x.instr, x.block, x.serial}
}

func (x *machine) momentOf(key momentKey) moment {
	m, ok := x.entry.moments[key]
	if !ok {
		m = moment(len(x.entry.moments) + 1)
		x.entry.moments[key] = m
	}
	return m
}

func (x *machine) symbol(r role, flags sym.Flags) *sym.Atom {
	key := symbolKey{x.here(), r}
	a := x.entry.symbols[key]
	if a == nil || a.Flags != flags {
		a = x.NewAtom(sym.Symbol, flags)
		a.Address = r == pointerRole || r >= objectRole
		x.entry.symbols[key] = a
	}
	return a
}

// unknown returns a value of type t, which may be nil, about which nothing is known.
func (x *machine) unknown(t *ir.Type) value {
	if t.IsPointer() {
		return x.symbol(pointerRole, x.varying()).Value
	}
	return x.symbol(numberRole, x.varying()).Value
}

// varying returns the flags of a value that is computed anew each time the code runs.
func (x *machine) varying() sym.Flags {
	if x.region != nil {
		return sym.Varying
	}
	return 0
}

// sizeOf returns the size of t, or nil.
func (x *machine) sizeOf(t *ir.Type) value {
	if t == nil || t.Size < 0 {
		return nil
	}
	return x.Int(t.Size)
}

func (x *machine) functionName() string {
	if x.frame == nil {
		return ""
	}
	return x.frame.function.Callee.Name
}

func (x *machine) site(d *ir.Directive, clause *ir.Clause, item *ir.Item) event.Site {
	return event.Site{Directive: d, Clause: clause, Item: item, Function: x.functionName(), Name: item.Text}
}
