// Package ledger proves that copies between the host and a device are needless.
//
// The rest of the engine looks for one path on which something goes wrong, and may forget what it is not sure
// of. This package needs the opposite: all that may happen, on any path. So a Ledger lists each read, write
// and copy of an entry in the order of execution, whatever its path, and marks where loops begin and end.
// Blocks run in order, so any run of the program goes forwards through the list, but for going round a loop.
// If the list has no read of some storage after a copy, nor in the loops around it, no run has one.
//
// A copy counts as needless only if every execution of its text is, for the same reason, in every entry.
// Verdicts keeps that account.
package ledger

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Use is a set of things that may be done to an object.
type Use uint16

// The uses that a caller can note. Those of a host's object reach its devices' copies only with OnAnySide.
const (
	Reads Use = 1 << iota
	Writes
	OnAnySide

	begins
	overwrites
	creates
	removes
	copies
	unproved
	usesOneMember
	loopStarts
	passStarts
	runsUnseenCode
)

// entry is one line of the ledger. With no object, a read or a write may be of anything.
type entry struct {
	use Use
	// goesRound says of a pass that some path reaches its end.
	goesRound bool
	// length counts the entries of a loop, its own included.
	length int32
	object *memory.Object
	*detail
}

// detail is what all entries have but reads and writes.
type detail struct {
	branch *constraint.Branch
	Pair
	copy    *Copy
	mapping *Mapping
	loop    *Loop
	member  event.UsedMember
}

// Pair is some bytes of a host's object, and the device's storage for them, in which they lie further on by Shift.
type Pair struct {
	Host, Device *memory.Object
	constraint.Interval
	Shift sym.Value
}

// Copy is one execution of a transfer.
type Copy struct {
	event.Transfer
	// Fault gives it a place and a name.
	event.Fault
	// Visit is the span of the kernel or the transfer in the coverage.
	Visit ir.Span
	// OfKernel says that the directive of a kernel makes it.
	OfKernel bool
	// IsKnown says that all that has happened to the two sides is in sight, and that one thread makes the copy.
	IsKnown bool
}

// Mapping is the making or the end of a device's copy.
type Mapping struct {
	Site event.Site
	// IsMovable says that a region of the host's makes it, and that one further out could do so in its place.
	IsMovable bool
	// DefaultDevice is the device's number if that is the default one, and else nil.
	DefaultDevice sym.Value
}

// Loop is one execution of a loop of the host's that offloads.
type Loop struct {
	event.TransferLoop
	// Trips is the number of its passes, if it always has them all. Else it is nil.
	Trips sym.Value
	// Exits holds the tests by which it is left.
	Exits []ir.Span
	// DefaultDevice is the default device when it begins.
	DefaultDevice sym.Value
}

// maxEntries bounds one ledger.
const maxEntries = 1 << 20

// Ledger lists what one entry point of the program does.
type Ledger struct {
	entries []entry
	// A read or a write is folded into the latest entry of its object, unless that lies before the index since.
	since  int
	latest map[*memory.Object]int
	// lost holds the objects that code may use at any time.
	lost    map[*memory.Object]bool
	isMuted bool
	// threads counts the bodies of other threads that are being followed.
	threads int
	// watches says that it has a copy of which something may be proved, and isFull that it has left out entries.
	watches, isFull bool
	verdicts        *Verdicts
}

// New returns an empty ledger, which will add to some verdicts.
func New(verdicts *Verdicts) *Ledger {
	return &Ledger{latest: map[*memory.Object]int{}, lost: map[*memory.Object]bool{}, verdicts: verdicts}
}

// Watches reports whether it is worth searching memory for what a call or a branch may read.
func (l *Ledger) Watches() bool { return (l.watches || l.threads > 0) && !l.isFull }

func (l *Ledger) add(e entry) {
	if l.threads > 0 && e.object != nil {
		l.lost[e.object.Host()] = true
	}
	if l.isFull = l.isFull || len(l.entries) >= maxEntries; !l.isFull {
		l.entries = append(l.entries, e)
	} else if e.detail != nil && e.copy != nil {
		l.verdicts.refute(e.copy)
	}
	if e.use > Reads|Writes|OnAnySide {
		l.since = len(l.entries)
	}
}

// isWorthNoting leaves out scalars, whose copies are too small to report.
func isWorthNoting(o *memory.Object) bool {
	t := o.Host().Type
	return o.Constant == nil && (t == nil || !t.IsScalar())
}

// Note notes what may be done to an object or, if that is nil, to any.
func (l *Ledger) Note(o *memory.Object, use Use) {
	if l.isMuted || o != nil && !isWorthNoting(o) {
		return
	}
	if i, ok := l.latest[o]; ok && i >= l.since && i < len(l.entries) {
		l.entries[i].use |= use
		return
	}
	l.latest[o] = len(l.entries)
	l.add(entry{use: use, object: o})
}

// Mute leaves out reads and writes until unmute is called. It is for those of a copy, which has its own entry.
func (l *Ledger) Mute() (unmute func()) {
	l.isMuted = true
	return func() { l.isMuted = false }
}

// Detach says that the code until end is called is another thread's, and so may run at any later time.
func (l *Ledger) Detach() (end func()) {
	l.threads, l.since = l.threads+1, len(l.entries)
	return func() { l.threads-- }
}

// Lose notes that code may use an object from now on, with no mention of it.
func (l *Ledger) Lose(o *memory.Object) {
	l.lost[o.Host()] = true
	l.Note(o.Host(), Reads|Writes|OnAnySide)
}

// NoteUnseenCode notes a call that may use the globals which other files can name.
func (l *Ledger) NoteUnseenCode() { l.add(entry{use: runsUnseenCode}) }

// NoteBirth notes that an object begins.
func (l *Ledger) NoteBirth(o *memory.Object) {
	if isWorthNoting(o) {
		l.add(entry{use: begins, object: o})
	}
}

// NoteOverwrite notes that a kernel is sure to have written all of an interval of a device's storage.
func (l *Ledger) NoteOverwrite(o *memory.Object, at constraint.Interval, on *constraint.Branch) {
	l.addAbout(overwrites, &detail{branch: on, Pair: Pair{Host: o, Device: o, Interval: at}})
}

// NoteOnlyMember notes that the kernel which has just run uses one member of a struct that it has mapped.
func (l *Ledger) NoteOnlyMember(deviceCopy *memory.Object, member event.UsedMember) {
	l.addAbout(usesOneMember, &detail{Pair: Pair{Host: deviceCopy, Device: deviceCopy}, member: member})
}

// NoteCreation notes that a device gets a copy.
func (l *Ledger) NoteCreation(p Pair, m Mapping, on *constraint.Branch) {
	l.addAbout(creates, &detail{branch: on, Pair: p, mapping: &m})
}

// NoteRemoval notes that a device's copy ends.
func (l *Ledger) NoteRemoval(p Pair, m Mapping, on *constraint.Branch) {
	l.addAbout(removes, &detail{branch: on, Pair: p, mapping: &m})
}

// NoteSurvival notes that a device's copy outlasts the region that has made it.
func (l *Ledger) NoteSurvival(p Pair, on *constraint.Branch) {
	// An empty Mapping matches no directive, so the proofs do not take the region for closed.
	l.NoteRemoval(p, Mapping{}, on)
}

// NoteCopy notes a copy.
func (l *Ledger) NoteCopy(p Pair, c Copy, on *constraint.Branch) {
	l.watches = l.watches || c.IsKnown && isWorthNoting(p.Host)
	if !l.addAbout(copies, &detail{branch: on, Pair: p, copy: &c}) {
		l.verdicts.refute(&c)
	}
}

// NoteUnknownCopy notes that some text may copy, in a way that is not followed.
func (l *Ledger) NoteUnknownCopy(c Copy) { l.verdicts.refute(&c) }

func (l *Ledger) addAbout(use Use, d *detail) bool {
	if isWorthNoting(d.Host) {
		l.add(entry{use: use, object: d.Host, detail: d})
	}
	return isWorthNoting(d.Host)
}

// StartLoop notes that a loop begins. The function that it returns notes its end.
func (l *Ledger) StartLoop(loop *Loop) (end func()) {
	start := len(l.entries)
	l.add(entry{use: loopStarts, detail: &detail{loop: loop}})
	return func() {
		if l.since = len(l.entries); start < len(l.entries) {
			l.entries[start].length = int32(len(l.entries) - start)
		}
	}
}

// StartPass notes that a pass of the innermost loop begins. The function that it returns notes how it ends.
func (l *Ledger) StartPass(on *constraint.Branch) (end func(goesRound bool)) {
	start := len(l.entries)
	l.add(entry{use: passStarts, detail: &detail{branch: on}})
	return func(goesRound bool) {
		if start < len(l.entries) {
			l.entries[start].goesRound = goesRound
		}
	}
}
