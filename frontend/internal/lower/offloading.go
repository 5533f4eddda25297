package lower

import (
	"slices"

	"omplint/frontend/internal/align"
	"omplint/internal/ir"
)

// A system function that has no model is assumed to leave the device alone. That does not hold for one
// whose offload directive preprocessing has taken out, nor for those that lead to it. They become
// functions whose bodies are missing, which may map whatever they are given.

// markOffloadingAsUnknown does that to the system functions that the user's code calls. It runs once all else is lowered.
func (u *unit) markOffloadingAsUnknown() {
	if len(u.system.called) == 0 || u.src.OpenACC == ir.OpenACCOff && !u.text.contains(0, len(u.text), align.DroppedOffload) {
		return
	}
	offloading := slices.DeleteFunc(u.system.called, func(fn *function) bool { return fn.Body != nil || !u.leadsToOffload(fn) })
	for u.lowerNext() { // the records that their bodies mention
	}
	for _, fn := range offloading {
		fn.System = false
	}
}

func (u *unit) leadsToOffload(root *function) bool {
	reached := []*function{root}
	for i := 0; i < len(reached); i++ {
		if u.hadDirective(reached[i], align.DroppedOffload) {
			return true
		}
		if !u.hasOwnBody(reached[i]) {
			continue
		}
		body := u.systemBody(reached[i])
		if body.offloads {
			return true
		}
		for _, callee := range body.called {
			if !slices.Contains(reached, callee) {
				reached = append(reached, callee)
			}
		}
	}
	return false
}
