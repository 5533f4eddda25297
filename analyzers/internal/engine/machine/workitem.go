package machine

import (
	"omplint/analyzers/internal/engine/sym"
)

// WorkItem is an arbitrary thread of a queued kernel, with an Axis for each dimension.
type WorkItem []Axis

// Axis is where a work-item stands in one dimension of its range.
type Axis struct {
	// Global is its number among Size, and Local that among the LocalSize in its work-group, which is number
	// Group among Groups.
	Global, Local, Group    sym.Value
	Size, LocalSize, Groups sym.Value
}

// NewAxis numbers so many work-items, in groups of a size, which may be nil. A number that is not
// known to be the same for all of them, or that is negative, leaves theirs unknown.
func (m *Machine) NewAxis(size, localSize sym.Value) Axis {
	if isLost(size) {
		return m.unknownAxis()
	}
	if localSize == nil || isLost(localSize) || localSize == m.Zero {
		localSize = m.UnknownCount(Threads)
	}
	if groups, divides := size.Exact(localSize); divides {
		return m.NewGridAxis(groups, localSize)
	}
	a := Axis{Global: m.anyBelow(size), Size: size, LocalSize: localSize, Groups: size.Div(localSize)}
	a.Group, a.Local = a.Global.Div(localSize), a.Global.Rem(localSize)
	return a
}

// NewGridAxis is NewAxis for so many whole groups.
func (m *Machine) NewGridAxis(groups, localSize sym.Value) Axis {
	if isLost(groups) || isLost(localSize) {
		return m.unknownAxis()
	}
	a := Axis{Group: m.anyBelow(groups), Local: m.anyBelow(localSize), Size: groups.Mul(localSize), LocalSize: localSize, Groups: groups}
	a.Global = a.Group.Mul(localSize).Add(a.Local)
	return a
}

func isLost(n sym.Value) bool { return n.Is(sym.Varying) || n.IsConst() && n.Const < 0 }

func (m *Machine) anyBelow(count sym.Value) sym.Value {
	if count == m.One {
		return m.Zero
	}
	return m.NewUnit(count).Value
}

// unknownAxis returns an axis of which nothing is known.
func (m *Machine) unknownAxis() Axis {
	lost := func() sym.Value { return m.NewAtom(sym.Symbol, m.Varying()|sym.Havoc).Value }
	return Axis{lost(), lost(), lost(), lost(), lost(), lost()}
}

// Axis returns a dimension of the work-item that is running. Its range is 1 in those that it lacks.
func (m *Machine) Axis(dimension sym.Value) Axis {
	switch {
	case m.WorkItem == nil || !dimension.IsConst() || dimension.Const < 0:
		return m.unknownAxis()
	case dimension.Const < int64(len(m.WorkItem)):
		return m.WorkItem[dimension.Const]
	}
	return m.NewAxis(m.One, m.One)
}
