// Package access checks each read and write against what is known of its storage, and logs what is
// wrong: a stale copy, a section that is too short, a host address in a kernel, a pending operation.
//
// Outside a kernel or a summarised loop an access is settled at once. Inside, it is kept until the
// end, when its footprint over all threads and passes is known: a[i] for 0 <= i < n becomes a[0:n].
// Settling a write also makes the other copies stale. The package moves no values.
package access

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Checker checks the accesses of one entry.
type Checker struct {
	*machine.Machine
	reads  reads
	unread unread
	twins  twins
	// unwrittenCopies holds the objects to which unwritten device memory was copied, each with the indexes of
	// those reads in Log.BadReads.
	unwrittenCopies map[*memory.Object][]int
	// queuedUnwrittenReads holds the indexes of the reads of unwritten memory that queued copies make.
	queuedUnwrittenReads []int
}

// NewChecker returns the checker of the entry that the machine has begun.
func NewChecker(m *machine.Machine) *Checker {
	return &Checker{Machine: m, reads: newReads(m), unread: unread{}, twins: newTwins(m), unwrittenCopies: map[*memory.Object][]int{}}
}

// Close completes the events with what only the whole entry shows.
func (x *Checker) Close() {
	x.reads.close()
	x.twins.close()
	x.closeUnwrittenCopies()
	x.unread.close(&x.Journal.Log)
}

// Touch notes an access, and returns the object whose cells it concerns. In a kernel that may be
// the device's copy of the one that was named.
func (x *Checker) Touch(s *machine.State, a machine.Access) *memory.Object {
	o := a.Object
	c := s.Content(o)
	x.addToLedger(s, &a)
	if x.Kernel != nil && (c == nil || o.IsCopy()) && !o.IsAutomatic() {
		x.Require(s, o)
	}
	if c == nil && o.Host().GivenUp && x.Kernel != nil && !x.Quiet && !a.Possible && !a.Offset.Is(sym.Sibling) && s.Branch.OnLostValue(nil) == nil {
		x.noteUnmapped(s, o.Host(), &a, event.GivenUp, false)
	}
	if o.Freed != nil && x.CheckFreed(s, o, a.Origin, event.FreedUse{Write: a.Write}) || c == nil || o.Constant != nil || o.Kind == memory.GroupShared {
		return o
	}
	if x.unread.noteAccess(&a); !a.Write {
		x.noteRead(s, o)
	}
	u, onDevice := device.UsageOf(c), device.IsOnDevice(o)
	switch {
	case x.Kernel != nil && !onDevice && !u.DeclaredOnDevice:
		x.reachFromDevice(s, &a, u)
	case x.Launched != nil && !onDevice && x.reachFromQueue(s, &a):
		return o
	case x.Kernel == nil && onDevice && !a.AnySpace && !a.Possible && (x.Operation == nil || !x.Operation.RunsCode) && !x.usesHostsShadow(&a, u):
		x.NoteWrongSpace(s, o, event.WrongSpace{Misuse: event.FollowedByHost}, a.Span, ir.Spell(a.Addr))
		return o
	case x.Kernel == nil && u.Revoked != nil && !a.AnySpace && !a.Possible && x.Operation == nil:
		x.NoteWrongSpace(s, o, event.WrongSpace{Misuse: event.UsedAfterUnmap, Revoked: u.Revoked}, a.Span, ir.Spell(a.Addr))
		return o
	}
	// A sibling element is in the same address space, but its offset is made up and so proves no fault.
	a.Possible = a.Possible || a.Offset.Is(sym.Sibling)
	if a.Write {
		s.InvalidateAliases(o)
	}
	if !x.RunsInDeviceMemory() {
		x.reads.noteHostAccess(&a, u)
		if a.Write && x.Team != nil {
			x.checkTeamWrite(s, &a)
		}
	}
	if x.Quiet || !x.isWatched(s, a.Object, u) && !x.twins.watches(&a, c) {
		return a.Object
	}
	x.NoteOffset(a.Offset)
	x.NoteOffset(a.Size)
	a.Branch, a.Loop, a.Frame, a.Exclusive = s.Branch, x.loopOf(&a), x.Frame, x.Exclusive
	if x.Summary == nil {
		x.Settle(s, &machine.Summary{Start: s.Branch, Accesses: []machine.Access{a}})
	} else {
		x.Summary.Accesses = append(x.Summary.Accesses, a)
	}
	return a.Object
}

// noteRead marks as used what was written or copied to o. It applies to every read, watched or not.
func (x *Checker) noteRead(s *machine.State, o *memory.Object) {
	if len(x.unwrittenCopies) > 0 {
		x.noteUnwrittenCopyRead(o)
	}
	if x.HasResults() {
		for _, alias := range s.Aliases(o) {
			x.MayRead(alias)
		}
	}
}

// Use accesses a buffer without regard to its values, and returns where it lies, if anywhere.
func (x *Checker) Use(s *machine.State, b machine.Buffer, write bool) (*memory.Object, constraint.Interval) {
	if b.When == x.Zero {
		return nil, constraint.Interval{}
	}
	o, offset := s.Resolve(b.Address)
	if o == nil && b.Size != x.Zero && x.RunsInDeviceMemory() && !b.Possible {
		x.MissPointer(b.Origin)
	}
	if o == nil && b.Size != x.Zero {
		x.MissObject(b.Address, write)
	}
	if o == nil || b.Size == x.Zero {
		return nil, constraint.Interval{}
	}
	at := constraint.Sized(offset, b.Size)
	// A stretch of unknown length stays inside its member.
	if b.Size == nil && offset.IsConst() {
		if end, ok := o.MemberEnd(offset.Const); ok {
			at.Hi = x.Int(end)
		}
	}
	return x.Touch(s, machine.Access{Origin: b.Origin, Object: o, Offset: offset, Size: b.Size, Write: write}), at
}

// loopOf returns the innermost loop on whose passes an access depends. A loop's test is evaluated
// even if there are none.
func (x *Checker) loopOf(a *machine.Access) *machine.Loop {
	l := x.Loop
	if l != nil && l.Counter != nil && x.Block == l.Header && !a.Write && a.Size != nil && a.Size.IsConst() &&
		!a.Offset.Mentions(func(atom *sym.Atom) bool { return atom.ID >= l.Counter.ID }) {
		return l.Outer
	}
	return l
}

// isWatched reports whether an access to o can be a fault or lead to one.
func (x *Checker) isWatched(s *machine.State, o *memory.Object, u *device.Usage) bool {
	if o.IsCopy() || o.Tracked || u.IsTracked() || x.reads.holdsOldValues(o) || x.Kernel.UsesUndeclared(o) {
		return true
	}
	if u.DeclaredOnDevice {
		return x.Kernel != nil && slices.ContainsFunc(x.Kernel.PrivateScalars, func(p machine.PrivateScalar) bool { return p.Copy == o })
	}
	return x.Operation != nil && x.Operation.Start.Content(o) != nil || s.Pending().Touches(o)
}

func faultOf(m *machine.Machine, s *machine.State, o *memory.Object, a *machine.Access, certain bool) event.Fault {
	f := m.Fault(s, o, a.Span, ir.Spell(a.Addr), certain)
	if a.Frame != nil {
		f.Function = a.Frame.Function.Callee.Name
	}
	return f
}
