package ledger

import (
	"cmp"
	"slices"
	"sync"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Verdicts gathers, over all entries of a program, what holds of every execution of each transfer.
type Verdicts struct {
	byKey map[key]*verdict
	order []*verdict
}

// key tells one transfer from another.
type key struct {
	at, call ir.Span
	name     string
	toDevice bool
}

func keyOf(c *Copy) key { return key{c.At, c.Site.CallSpan(), c.Site.Name, c.ToDevice} }

// verdict is what has held for all executions of one transfer so far.
type verdict struct {
	first *Copy
	size  event.TransferSize
	// claims holds the reasons that have held so far, or nil for one that has failed. inLoop is the first loop around it.
	claims map[reason]*claim
	order  []reason
	inLoop *event.TransferLoop
	// isRefuted says that some execution is not in the ledger, and lacksContext that one is there with no order.
	isRefuted, lacksContext      bool
	isUsedByDevice, elementsVary bool
	// executions counts them all, and inside those in each loop.
	executions int
	inside     map[ir.Span]int
}

// reason names a claim: by why the copy is needless and, for a claim about a loop, by that loop's test.
type reason struct {
	why  event.Needlessness
	loop ir.Span
}

type claim struct {
	why event.Needlessness
	proof
}

// NewVerdicts returns the verdicts of a program of which nothing has run.
func NewVerdicts() *Verdicts { return &Verdicts{byKey: map[key]*verdict{}} }

func (vs *Verdicts) of(c *Copy) *verdict {
	v := vs.byKey[keyOf(c)]
	if v == nil {
		v = &verdict{first: c, claims: map[reason]*claim{}, inside: map[ir.Span]int{}}
		vs.byKey[keyOf(c)], vs.order = v, append(vs.order, v)
	}
	return v
}

func (vs *Verdicts) refute(c *Copy) { vs.of(c).isRefuted = true }

// weigh tries to prove a reason for one more execution, unless it has failed for an earlier one.
func (v *verdict) weigh(r reason, prove func() (event.Needlessness, proof, bool)) {
	held, isKnown := v.claims[r]
	if isKnown && held == nil {
		return
	}
	why, found, ok := prove()
	switch {
	case !isKnown && ok:
		v.claims[r], v.order = &claim{why, found}, append(v.order, r)
	case !ok || held.why != why || held.member != found.member:
		v.claims[r] = nil
	default:
		held.isLocal, held.region = held.isLocal && found.isLocal, widest(held.region, found.region)
		held.loop = both(held.loop, found.loop)
	}
}

func widest(a, b ir.MapType) ir.MapType {
	if a == ir.MapOmitted {
		return b
	}
	return mapType(a.HasTo() || b.HasTo(), a.HasFrom() || b.HasFrom())
}

// both returns what holds of two executions of a loop. Either may be nil.
func both(a, b *event.TransferLoop) *event.TransferLoop {
	if a == nil || b == nil || a.Test != b.Test {
		return cmp.Or(a, b)
	}
	merged := *a
	merged.KeepsCopy, merged.AlwaysRuns, merged.Escapes = a.KeepsCopy && b.KeepsCopy, a.AlwaysRuns && b.AlwaysRuns, a.Escapes || b.Escapes
	if a.Passes != b.Passes {
		merged.Passes = ""
	}
	return &merged
}

// Close adds the ledger's copies to the verdicts. isWhole says that the entry ran to its end. It reports
// whether the ledger had room for all that might have led to a finding.
func (l *Ledger) Close(isWhole bool) (hadRoom bool) {
	// Most entries have no copy to judge.
	index := sync.OnceValue(l.index)
	for i, e := range l.entries {
		switch {
		case e.detail == nil || e.copy == nil:
		case e.use == unproved:
			l.verdicts.of(e.copy).lacksContext = true
		case l.isFull:
			l.verdicts.refute(e.copy)
		default:
			b, v := index(), l.verdicts.of(e.copy)
			v.lacksContext = v.lacksContext || !isWhole
			b.judge(v, i)
			l.isFull = b.searched > maxSearched
		}
	}
	return !l.isFull || !l.watches
}

// maxSearched bounds the steps of histories that the proofs of one ledger may look at.
const maxSearched = 200_000_000

func (b *indexedLedger) judge(v *verdict, i int) {
	e := b.entries[i]
	if v.isRefuted {
		return
	}
	one := visit{b, step{index: i, detail: e.detail}, b.historyOf(e.Pair)}
	v.addSize(e.Interval)
	v.addElement(e.copy)
	v.isRefuted = e.copy.Trigger != v.first.Trigger
	v.isUsedByDevice = v.isUsedByDevice || one.history.has(deviceUses)
	for _, simple := range [...]struct {
		why   event.Needlessness
		prove func() (proof, bool)
	}{
		{event.ForOneMember, one.forOneMember}, {event.NeverUsed, one.neverUsed}, {event.Unchanged, one.unchanged},
		{event.NeverRead, one.neverRead}, {event.WrittenOver, one.writtenOver}, {event.SentAgain, one.sentAgain},
	} {
		v.weigh(reason{why: simple.why}, func() (event.Needlessness, proof, bool) {
			b.searched += len(one.history)
			found, ok := simple.prove()
			return simple.why, found, ok
		})
	}
	var loops []*loopRun
	for p := b.passes[i]; p != nil; p = p.outer {
		if p.Trips == nil || p.Trips.Const != 1 || !p.Trips.IsConst() {
			loops = append(loops, p.loopRun)
		}
	}
	if len(loops) > 0 {
		v.inLoop = both(v.inLoop, &loops[0].TransferLoop)
	}
	v.executions++
	for _, l := range slices.Backward(loops) {
		v.inside[l.Test]++
		if once := (judged{v, l, e.Pair}); !b.judged[once] {
			b.judged[once] = true
			v.weigh(reason{loop: l.Test, why: event.ConstantInLoop}, func() (event.Needlessness, proof, bool) { return one.outOfLoop(l) })
		}
	}
}

func (v *verdict) addSize(bytes constraint.Interval) {
	var size event.TransferSize
	if bytes.Hi == nil {
		size.IsUnbounded = true
	} else if length := bytes.Hi.Sub(bytes.Lo); length.IsConst() {
		size.Least, size.Most = length.Const, length.Const
	} else {
		size.Formula, size.IsUnbounded = length.Spell(), true
	}
	if v.size != (event.TransferSize{}) && v.size != size {
		size = event.TransferSize{Least: min(v.size.Least, size.Least), Most: max(v.size.Most, size.Most), IsUnbounded: v.size.IsUnbounded || size.IsUnbounded}
	}
	v.size = size
}

// addElement keeps the instance of a template whose elements are largest, to speak for all.
func (v *verdict) addElement(c *Copy) {
	known, size := v.first.Site.ElementSize(), c.Site.ElementSize()
	if v.elementsVary = v.elementsVary || size != known; size > known {
		v.first = c
	}
}

// judged is a transfer of one pair in one execution of a loop.
type judged struct {
	*verdict
	*loopRun
	Pair
}

// Needless returns the transfers for which a reason has always held. isChecked tells whether all executions of the
// kernel or the transfer at a span were followed.
func (vs *Verdicts) Needless(isChecked func(ir.Span) bool) (found []event.NeedlessTransfer) {
	for _, v := range vs.order {
		var best *claim
		for _, r := range v.order {
			c := v.claims[r]
			// A copy cannot move out of one loop if its text also serves other callers.
			if c == nil || c.why.NamesLoop() && v.first.Trigger == event.OnRequest && v.inside[r.loop] != v.executions {
				continue
			}
			if !v.isRefuted && (c.isLocal || !v.lacksContext && isChecked(v.first.Visit)) && (best == nil || c.why < best.why) {
				best = c
			}
		}
		if best == nil {
			continue
		}
		e := event.NeedlessTransfer{
			Fault: v.first.Fault, Transfer: v.first.Transfer, Why: best.why, Loop: cmp.Or(best.loop, v.inLoop),
			Earlier: best.earlier, Region: best.region, Member: best.member, IsLocal: best.isLocal, IsUnusedByDevice: !v.isUsedByDevice,
		}
		e.Size, e.MayBePresent = v.size, !v.first.IsKnown
		e.Size.ElementsVary = v.elementsVary
		found = append(found, e)
	}
	return found
}
