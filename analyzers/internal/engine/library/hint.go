package library

import (
	"cmp"
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/opaque"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file spells the statement that waits for an operation, in the names that its call uses.

// waitHint returns the statement that waits for a name. It is empty if the name is empty or the API has no
// such statement.
func (c queueCall) waitHint(name string) string {
	if name == "" {
		return ""
	}
	return strings.ReplaceAll(c.api.WaitHint, "{}", name)
}

// hintFor returns the statement that waits for an operation. byQueue is the one that waits for its queue, or "".
func (c queueCall) hintFor(s *machine.State, action model.Submit, byQueue string) string {
	if action.Hint == nil {
		return cmp.Or(byQueue, c.waitHint(c.holderName(action)))
	}
	if arg, ok := action.Hint.(model.Arg); ok {
		return c.waitHint(spellHolder(c.eval(s, arg).from, false))
	}
	return ""
}

// queueName spells a queue if it is 0 or an argument that is a variable.
func (c queueCall) queueName(queue sym.Value) string {
	for _, arg := range slices.Backward(c.call.Args) {
		if load, ok := arg.Expr.(*ir.Load); ok && arg.Value == queue && (queue != c.Zero || opaque.IsHandleType(arg.Type)) && ir.PointerOf(load.Addr) == nil {
			if _, element := load.Addr.(*ir.Index); !element {
				return ir.Spell(load.Addr)
			}
		}
	}
	if queue == c.Zero {
		return "0"
	}
	return ""
}

// holderName spells what an operation is waited for by, where that is no argument's value: the
// object that is its queue or, with no queue, the pointer to its event.
func (c queueCall) holderName(action model.Submit) string {
	slot, inObject := action.Queue.(model.Call)
	place, byPointer := action.NewEvent.(model.Deref)
	var holder *machine.Argument
	if inObject = inObject && slot.Builtin == model.Slot && slot.Args[0] == (model.This{}) && action.NewEvent != nil; inObject {
		holder = &c.call.Args[0]
	} else if arg, ok := place.Pointer.(model.Arg); byPointer && ok && action.Queue == nil && !c.call.Callee.Method {
		holder = c.argument(arg.Index).from
	}
	return spellHolder(holder, inObject)
}

// spellHolder spells an argument, which may be nil, if it is a local object or else a pointer to one.
func spellHolder(holder *machine.Argument, inObject bool) string {
	if holder == nil {
		return ""
	}
	variable, isPointer := holder.Expr, false
	if load, ok := variable.(*ir.Load); ok {
		variable, isPointer = load.Addr, !load.Type.Reference
	}
	switch local, ok := variable.(*ir.LocalAddr); {
	case !ok || local.Local.Name == "" || local.Local.Type.Kind == ir.Array || inObject && isPointer:
		return ""
	case inObject || isPointer:
		return local.Local.Name
	default:
		return "&" + local.Local.Name
	}
}
