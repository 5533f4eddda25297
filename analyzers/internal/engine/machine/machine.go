// Package machine puts the parts of a state together, and holds what all paths of a program share.
//
// A State is one path: its memory with the device tables in it, its pending work, and what the last
// call returned. The Machine has the heap, the journal, and the Scope, which says what encloses the
// instruction that is being executed: a kernel, a loop, a task. Constructs change the scope and
// restore it when they end.
package machine

import (
	"omplint/analyzers/internal/classes"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/seed"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Machine is what all paths of one program share.
type Machine struct {
	Scope
	*point.Clock

	Program *ir.Program
	Flow    *flow.Program
	Journal *journal.Journal
	// Ledger is that of the present entry, and Verdicts what all ledgers have shown.
	Ledger   *ledger.Ledger
	Verdicts *ledger.Verdicts
	Heap     *memory.Heap
	Platform *device.Platform
	Entry    Entry
	// Reliance is that of the call which is being recorded, or nil.
	Reliance *Reliance
	// Factories holds the functions in which one instance of a template has stood for others.
	Factories map[*ir.Function]bool
	// Census may be nil. Seeds is nil if the entry gets no state from the census.
	Census *classes.Census
	Seeds  *seed.Seeds

	// someFloat and someVaryingFloat stand for all floating-point numbers that are not followed.
	someFloat, someVaryingFloat sym.Value
}

// Entry is the function from which the present paths started.
type Entry struct {
	// Open is set if its callers were not executed, and says why.
	Open *event.Loss
	// Budget is the steps that it may take.
	Budget int
	// Guards holds what all its callers have tested.
	Guards []flow.Guard
	// Again says that it has been run for its callers already, in states that were not known.
	Again bool
}

// New returns the machine of a program.
func New(program *ir.Program, described *flow.Program) *Machine {
	m := &Machine{Program: program, Flow: described, Journal: journal.New(), Verdicts: ledger.NewVerdicts(), Factories: map[*ir.Function]bool{}}
	m.Clock = point.NewClock(sym.NewSpace(), &m.Point, m.Journal)
	m.someFloat, m.someVaryingFloat = m.NewAtom(sym.Symbol, 0).Value, m.NewAtom(sym.Symbol, sym.Varying).Value
	m.Platform = device.NewPlatform(m.Clock, program.Globals, described.SharesMemory())
	m.Platform.ManagedHeap = program.HasManagedHeap()
	m.Heap = m.Platform.Heap
	return m
}

// Begin starts an entry, and returns the state from which its paths start.
func (m *Machine) Begin(entry Entry) *State {
	m.Scope, m.Entry, m.Seeds, m.Reliance = Scope{}, entry, nil, nil
	m.Ledger = ledger.New(m.Verdicts)
	m.Heap.StopWatching()
	m.Reset()
	s := &State{State: m.Heap.Start(entry.Open), machine: m, DefaultDevice: m.Zero, DefaultQueue: m.Int(ir.AsyncNoValue)}
	if entry.Open != nil {
		chosen := m.NewAtom(sym.Symbol, 0)
		chosen.Lo, chosen.Hi = m.Zero, m.Platform.Count.Plus(-1)
		s.DefaultDevice = chosen.Value
	}
	return s
}

// Unknown returns a value of type t, which may be nil, about which nothing is known.
func (m *Machine) Unknown(t *ir.Type) sym.Value { return m.Symbol(point.RoleOf(t), m.Varying()).Value }

// Lost is Unknown for a value that may be related to any other.
func (m *Machine) Lost(t *ir.Type) sym.Value {
	return m.Symbol(point.RoleOf(t), m.Varying()|sym.Havoc).Value
}

// SizeOf returns the size of t, or nil.
func (m *Machine) SizeOf(t *ir.Type) sym.Value {
	if t == nil || t.Size < 0 {
		return nil
	}
	return m.Int(t.Size)
}
