package engine

import "omplint/internal/ir"

// isUncaught reports whether an exception is on its way out of main. The program then ends where
// it was thrown, and no storage dies.
func (x *machine) isUncaught() bool {
	thrown := false
	for f := x.frame; f != nil; f = f.caller {
		switch {
		case throwsOut(f.running):
			thrown = true
		case thrown && f.calling != nil && f.calling.Unwind != nil && !throwsOut(f.calling.Unwind):
			return false
		}
		if f.caller == nil {
			return thrown && f.function != nil && f.function.Role == ir.Main
		}
	}
	return false
}

// throwsOut reports whether b leads straight to an exception's leaving its function.
func throwsOut(b *ir.Block) bool {
	const longestCleanup = 64
	for hops := 0; b != nil && hops < longestCleanup; hops++ {
		switch exit := b.Exit.(type) {
		case *ir.Throw:
			return true
		case *ir.Jump:
			b = exit.To
		default:
			return false
		}
	}
	return false
}
