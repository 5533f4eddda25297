package survey

import (
	"slices"

	"omplint/internal/ir"
)

// This file follows the members that are numbers, in the records of which a whole object is entered.
// Such a member has a place of its own for its direct uses. Any other use of its address lets it escape.

// noteEnteredRecords finds those records.
func (w *walker) noteEnteredRecords(d *ir.Directive) {
	eachItem(d, func(_ *ir.Clause, item *ir.Item) {
		if record := item.Type.Record; record != nil && d.Has(ir.TargetEnterData) && w.Places.NamesParts(record) && !w.isEntered(record) {
			w.entered = append(w.entered, record)
		}
	})
}

func (w *walker) isEntered(record *ir.Record) bool {
	return slices.ContainsFunc(w.entered, func(other *ir.Record) bool { return other.ID == record.ID })
}

// number returns the place of the member that an address names, if it is such a number.
func (w *walker) number(addr ir.Expr) Value {
	if m, ok := addr.(*ir.Member); ok && m.Owner != nil && m.Type.IsNumber() && w.isEntered(m.Owner) {
		return Value{w.Places.Number(m.Owner, m.Field())}
	}
	return nil
}

// useNumbers notes that a use of a whole object of a type is one of each number in it.
func (f *frame) useNumbers(t *ir.Type, u Use) {
	whole := t.Innermost().Record
	if whole == nil || len(f.entered) == 0 {
		return
	}
	u.Bytes = nil
	for _, record := range f.entered {
		if record.ID == whole.ID {
			f.useEachNumber(record, u)
		} else if mayDeriveFrom(whole, record) {
			perhaps := u
			perhaps.Traits |= Uncertain
			f.useEachNumber(record, perhaps)
		}
	}
	for _, field := range whole.Fields {
		f.useNumbers(field.Type, u)
	}
}

func (f *frame) useEachNumber(record *ir.Record, u Use) {
	for _, field := range record.Fields {
		if field.Type.IsNumber() {
			f.use(Value{f.Places.Number(record, field)}, u)
		}
	}
}

// mayDeriveFrom reports whether a record has a member for each of another's.
func mayDeriveFrom(record, base *ir.Record) bool {
	return !slices.ContainsFunc(base.Fields, func(inherited ir.Field) bool {
		return !slices.ContainsFunc(record.Fields, func(f ir.Field) bool { return f.Name == inherited.Name })
	})
}

// exposeNumbers lets the numbers escape whose address the function takes.
func (f *frame) exposeNumbers() {
	if len(f.entered) == 0 {
		return
	}
	direct := map[ir.Expr]bool{}
	allow := func(addr ir.Expr) {
		if _, isMember := addr.(*ir.Member); isMember {
			direct[addr] = true
		}
	}
	f.Function.Body.Instrs(func(instr ir.Instr) {
		switch instr := instr.(type) {
		case *ir.Store:
			allow(instr.Addr)
		case *ir.Call:
			allow(instr.Dest)
		case *ir.Directive:
			eachItem(instr, func(clause *ir.Clause, item *ir.Item) {
				direct[item.Base] = clause.Kind == ir.Map || clause.Kind == ir.To || clause.Kind == ir.From
			})
		}
	})
	f.Function.Body.Exprs(func(e ir.Expr) {
		if load, ok := e.(*ir.Load); ok {
			allow(load.Addr)
		} else if _, isMember := e.(*ir.Member); isMember && !direct[e] {
			f.use(f.number(e), Use{Action: Escape, Span: &f.Function.Span})
		}
	})
}
