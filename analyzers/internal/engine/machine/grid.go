package machine

import (
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// Grid is the teams and the threads that run a kernel's code. Each part is nil if it is not known.
type Grid struct {
	// Team and Thread run through their numbers, from 0.
	Team, Thread *sym.Atom
	ThreadLimit  sym.Value
}

// Level is teams or threads.
type Level uint8

// The levels.
const (
	Teams Level = iota
	Threads
)

// NewUnit returns the number of an arbitrary one of so many teams or threads.
func (m *Machine) NewUnit(count sym.Value) *sym.Atom {
	a := m.NewAtom(sym.Counter, sym.Varying)
	a.Lo, a.Hi, a.Unit = m.Zero, count.Plus(-1), true
	return a
}

func (m *Machine) unit(level Level) *sym.Atom {
	return [...]*sym.Atom{Teams: m.Grid.Team, Threads: m.Grid.Thread}[level]
}

// runtimeNumber returns an unknown that is the same whenever a level and a key are.
func (m *Machine) runtimeNumber(level Level, key int64, flags sym.Flags, least sym.Value) sym.Value {
	runtime := m.Heap.Hidden("teams and threads", event.Storage{Class: event.Static}, memory.Managed)
	v := m.Heap.NumberIn(runtime, m.Int(2*key+int64(level)), flags)
	v.Atom().Lo = least
	return v
}

// UnknownCount returns how many teams or threads there are where the program does not say.
func (m *Machine) UnknownCount(level Level) sym.Value {
	return m.runtimeNumber(level, -1-m.Bool(m.Kernel != nil).Const, 0, m.One)
}

// Count returns how many teams or threads run the code.
func (m *Machine) Count(level Level) sym.Value {
	if unit := m.unit(level); unit != nil {
		return unit.Hi.Plus(1)
	}
	return m.UnknownCount(level)
}

// OwnNumber returns the number of the team or the thread that runs the code.
func (m *Machine) OwnNumber(level Level) sym.Value {
	flags := sym.Passing | sym.Havoc
	switch {
	case m.unit(level) != nil:
		return m.unit(level).Value
	case m.Kernel != nil:
		flags = sym.Varying
	case m.Team == nil && m.Entry.Open == nil:
		return m.Zero
	}
	return m.runtimeNumber(level, int64(flags), flags, m.Zero)
}
