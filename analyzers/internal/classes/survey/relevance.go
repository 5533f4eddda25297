package survey

import (
	"slices"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// Most of a large program works on storage that no device could use: strings, timers, tables of
// objects. That gets no place, and so makes no activations.

// noteRecordsOf notes the records whose members some device code names.
func (w *walker) noteRecordsOf(code *ir.Graph) {
	code.Exprs(func(e ir.Expr) {
		if member, ok := e.(*ir.Member); ok && member.Owner != nil {
			w.offloaded[member.Owner.ID] = true
		}
	})
}

// isFollowed reports whether it matters which place a scalar of a type leads to.
func (w *walker) isFollowed(t *ir.Type) bool {
	if !t.IsPointer() {
		return true
	}
	isText := t.Elem.Kind == ir.Int && t.Elem.Size == 1 && t.Elem.Const && !t.Elem.Unsigned && !t.Reference
	return !isText && w.matters(t.Elem)
}

// matters reports whether storage of a type may be a device's business, or lead to some that may.
func (w *walker) matters(t *ir.Type) bool {
	switch t.Kind {
	case ir.Pointer:
		return w.isFollowed(t)
	case ir.Array:
		return w.matters(t.Elem)
	case ir.Struct:
		found, known := w.mattering[t.Record]
		if !known {
			w.mattering[t.Record] = false // for a record that leads to itself
			found = w.recordMatters(t)
			w.mattering[t.Record] = found
		}
		return found
	default:
		return t.Kind != ir.Func
	}
}

func (w *walker) recordMatters(t *ir.Type) bool {
	switch record := t.Record; {
	case w.offloaded[record.ID] || record.Invoke != nil:
		return true
	case len(record.Fields) == 0:
		return t.Size != 1 && !model.IsText(record) && slices.ContainsFunc(record.TemplateArgs, w.matters)
	case !w.Places.IsWrapper(record) || !w.Places.HasPointers(record):
		return !w.Places.NamesParts(record)
	default:
		return slices.ContainsFunc(record.Fields, func(f ir.Field) bool { return !f.Type.IsNumber() && w.matters(f.Type) })
	}
}

// holdsOwnPointers reports whether a variable of a type has pointers in it that are named after the variable.
func (w *walker) holdsOwnPointers(t *ir.Type) bool {
	switch record := t.Record; {
	case t.Kind == ir.Array:
		return w.holdsOwnPointers(t.Elem)
	case record == nil:
		return t.IsPointer()
	case len(record.Fields) == 0:
		return !model.IsNumber(record)
	default:
		return w.Places.IsWrapper(record) && w.Places.HasPointers(record)
	}
}
