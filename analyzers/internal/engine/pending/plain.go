package pending

import (
	"slices"

	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
)

// Most programs queue nothing but work on device blocks, all in the default queue. Such plain work runs in
// order, so what a function adds to it does not depend on what is there already.

// IsPlain reports whether op is such work.
func (op *Operation) IsPlain() bool {
	return op.API != nil && op.API.DefaultQueueBlocks && op.Task == nil && op.Queue != nil && op.Queue.IsConst() && op.Queue.Const == 0 &&
		len(op.Events) == 0 && !slices.ContainsFunc(op.Uses, func(u Use) bool { return !u.IsOnDevice() })
}

// IsPlain reports whether all pending work is plain.
func (s *State) IsPlain() bool {
	return !slices.ContainsFunc(s.Operations, func(op *Operation) bool { return !op.IsPlain() })
}

// Repeat makes the change again that led from one state of plain work to another. renew gives the value that
// a condition has this time.
func (w Work) Repeat(before, after *State, renew func(sym.Value) sym.Value) {
	if slices.Equal(before.Operations, after.Operations) {
		return
	}
	isOld := func(op *Operation) bool { return before.Find(op.ID) != nil }
	added := plist.Changed(plist.Filter(after.Operations, func(op *Operation) bool { return !isOld(op) || before.Find(op.ID).Start != op.Start }), func(op **Operation) {
		again := **op
		again.When, again.Through, again.LoopsRun = renew(again.When), nil, nil
		*op = &again
	})
	// A wait for any of them is one for all.
	waits := len(before.Operations) > 0 && !slices.ContainsFunc(after.Operations, func(op *Operation) bool {
		return isOld(op) && before.Find(op.ID).When == op.When && before.Find(op.ID).Start == op.Start
	})
	kept := plist.Filter(w.Operations, func(op *Operation) bool {
		return !waits && !slices.ContainsFunc(added, func(again *Operation) bool { return again.ID == op.ID })
	})
	w.setOperations(slices.Concat(kept, added))
}
