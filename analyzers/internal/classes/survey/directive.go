package survey

import (
	"maps"
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file turns directives into uses.

func eachItem(d *ir.Directive, visit func(*ir.Clause, *ir.Item)) {
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			visit(clause, item)
		}
	}
}

func (w *walker) noteOffloadedRecords(instr ir.Instr) {
	d, ok := instr.(*ir.Directive)
	if !ok {
		return
	}
	w.noteEnteredRecords(d)
	eachItem(d, func(_ *ir.Clause, item *ir.Item) {
		if item.Type.Record != nil {
			w.offloaded[item.Type.Record.ID] = true
		}
	})
	if d.Has(ir.Target) && d.Body != nil {
		w.noteRecordsOf(d.Body)
	}
}

func (f *frame) walkDirective(d *ir.Directive) {
	if f.kernel() != nil {
		eachItem(d, func(clause *ir.Clause, item *ir.Item) {
			if clause.Kind == ir.Private {
				f.beginItem(d, clause, item)
			}
		})
		if d.Body != nil {
			f.walkGraph(d.Body)
		}
		return
	}
	eachItem(d, func(clause *ir.Clause, item *ir.Item) { f.beginItem(d, clause, item) })
	if d.Body == nil {
		return
	}
	outer := f.rebound
	if f.rebound = f.rebind(d, outer); d.Has(ir.Target) {
		f.mapImplicitly(d)
		f.ownKernel = d
	}
	f.walkGraph(d.Body)
	f.rebound, f.ownKernel = outer, nil
	eachItem(d, func(clause *ir.Clause, item *ir.Item) {
		if clause.Kind == ir.Map && copiesBack(d, clause) {
			f.useItem(d, clause, item, Fetch)
		}
	})
}

func copiesBack(d *ir.Directive, clause *ir.Clause) bool {
	return clause.MapType.HasFrom() || clause.MapType == ir.MapOmitted && !d.Has(ir.TargetEnterData)
}

func copiesIn(d *ir.Directive, clause *ir.Clause) bool {
	return clause.MapType.HasTo() || clause.MapType == ir.MapOmitted && !d.Has(ir.TargetExitData)
}

// beginItem notes what happens to a list item before the directive's body.
func (f *frame) beginItem(d *ir.Directive, clause *ir.Clause, item *ir.Item) {
	use := func(action Action) { f.useItem(d, clause, item, action) }
	switch clause.Kind {
	case ir.To:
		use(Send)
	case ir.From:
		use(Fetch)
	case ir.UseDevicePtr, ir.UseDeviceAddr, ir.IsDevicePtr, ir.HasDeviceAddr:
		pointed, _ := f.pointedBy(item)
		if f.use(pointed, Use{Action: Map, Span: &item.Span, Traits: Uncertain}); clause.Kind != ir.IsDevicePtr && variableOf(item) == nil {
			f.use(pointed, Use{Action: Escape, Span: &item.Span})
		}
	case ir.Private:
		if len(item.Dims) > 0 {
			f.use(f.value(item.Base), Use{Action: Escape, Span: &item.Span})
		}
	case ir.Reduction, ir.Firstprivate:
		if d.Has(ir.Target) && (len(item.Dims) > 0 || !item.Type.IsPointer()) {
			f.use(f.value(item.Base), Use{Action: Escape, Span: &item.Span})
		}
	case ir.Map:
		f.beginMap(d, clause, use)
	default:
	}
}

func (f *frame) beginMap(d *ir.Directive, clause *ir.Clause, use func(Action)) {
	switch {
	case d.Body == nil && d.Has(ir.TargetData) || clause.Self:
		// A mapper's clauses stand for directives of any kind.
		use(Escape)
	case d.Has(ir.TargetExitData):
		if copiesBack(d, clause) {
			use(Fetch)
		}
		use(Exit)
		return
	case d.Has(ir.TargetEnterData):
		use(Enter)
	case clause.Present && d.Model == ir.OpenACC:
		use(Claim)
	default:
		use(Map)
	}
	if copiesIn(d, clause) || clause.Zero {
		use(Send)
	}
}

func (f *frame) useItem(d *ir.Directive, clause *ir.Clause, item *ir.Item, action Action) {
	site := &event.Site{Directive: d, Clause: clause, Item: item, Function: f.Function.Callee.Name, Name: item.Text}
	u := Use{Action: action, Span: &item.Span, Addr: item.Base, Site: site, Bytes: f.sectionLength(item)}
	if clause.Kind == ir.Map && !clause.Always && action&(Send|Fetch) != 0 {
		u.Traits |= IfCounted
	}
	if slices.ContainsFunc(d.Clauses, func(c *ir.Clause) bool {
		return c.Kind == ir.If && c.Applies <= ir.TargetUpdate || c.Kind == ir.IfPresent
	}) {
		u.Traits |= Conditional
	}
	if f.isOneElement(item) {
		u.Traits |= OneElement
	}
	v := f.value(item.Base)
	f.use(v, u)
	f.use(f.number(item.Base), u)
	f.useNumbers(item.Type, u)
	f.noteWhole(item.Type)
	f.CopiesBytes = f.CopiesBytes || item.Type.Size <= 1 && (clause.Kind != ir.Map || clause.Always)
	if slices.ContainsFunc(item.Dims, func(dim ir.Dim) bool { return dim.Indirect }) {
		f.use(f.pointee(v), Use{Action: Escape, Span: &item.Span})
	}
}

// noteWhole notes that an object of a type is mapped or copied with all its members.
func (f *frame) noteWhole(t *ir.Type) {
	if record := t.Innermost().Record; record != nil && !f.Whole[record.ID] {
		f.Whole[record.ID] = true
		if slices.ContainsFunc(f.program.Units, func(unit *ir.Unit) bool { return unit.MissesMapper }) {
			f.Handed[record.ID] = true
		}
		for _, field := range record.Fields {
			f.noteWhole(field.Type)
		}
	}
}

// isOneElement reports whether an item is one number of an array, and the same whoever calls.
func (f *frame) isOneElement(item *ir.Item) bool {
	if len(item.Dims) != 1 || !item.Type.IsNumber() {
		return false
	}
	dim := item.Dims[0]
	length, isConst := dim.Length.(*ir.Const)
	return isConst && length.Value == 1 && !f.shape.varies(item.Base) && !f.shape.varies(dim.Lower) && !f.isChosenByCaller(dim.Lower)
}

func (f *frame) isChosenByCaller(index ir.Expr) (chosen bool) {
	ir.Inspect(index, func(e ir.Expr) {
		local := localAt(e)
		if local == nil || local.Type.Kind != ir.Int {
			return
		}
		chosen = chosen || slices.Contains(f.Function.Params, local)
		for _, instr := range f.shape.variables[local.Index].assignments {
			if store, ok := instr.(*ir.Store); ok && !chosen {
				// The index does not vary, so no variable depends on itself.
				chosen = len(f.shape.variables[local.Index].assignments) > 1 || f.isChosenByCaller(store.Value)
			}
		}
	})
	return chosen
}

// variableOf returns the local that an item of use_device_ptr or its like names, or nil.
func variableOf(item *ir.Item) *ir.Local {
	addr := item.Base
	if load, ok := addr.(*ir.Load); ok {
		addr = load.Addr
	}
	if local := localAt(addr); local != nil && local.Type.IsPointer() && (!local.Type.Reference || !local.Type.Elem.IsPointer()) {
		return local
	}
	return nil
}

// pointedBy returns the storage whose device address such an item is about, and the item's variable.
func (f *frame) pointedBy(item *ir.Item) (Value, *ir.Local) {
	if item.IsBarePointer() {
		return f.load(&ir.Load{Addr: item.Base, Type: item.Type}), variableOf(item)
	}
	return f.value(item.Base), variableOf(item)
}

// rebind returns the variables that stand for device addresses in a directive's body.
func (f *frame) rebind(d *ir.Directive, outer map[*ir.Local]Value) map[*ir.Local]Value {
	inner := outer
	eachItem(d, func(clause *ir.Clause, item *ir.Item) {
		if clause.Kind != ir.UseDevicePtr && clause.Kind != ir.UseDeviceAddr {
			return
		}
		if pointed, local := f.pointedBy(item); local != nil {
			inner = maps.Collect(maps.All(inner))
			inner[local] = pointed.each(f.Places.DeviceAddress)
		}
	})
	return inner
}

// reboundAt returns the variables that stand for device addresses at an instruction.
func (f *frame) reboundAt(instr ir.Instr) (rebound map[*ir.Local]Value) {
	for _, d := range f.shape.enclosing[instr] {
		f.rebound = rebound
		rebound = f.rebind(d, rebound)
	}
	return rebound
}

// mapImplicitly notes the aggregates that a kernel uses with no clause. They are copied both ways
// unless they are present.
func (f *frame) mapImplicitly(d *ir.Directive) {
	site := &event.Site{Directive: d, Function: f.Function.Callee.Name}
	var capture func(v Value, t *ir.Type)
	capture = func(v Value, t *ir.Type) {
		switch u := (Use{Action: Map | Send | Fetch, Traits: Implicit | IfCounted | Uncertain, Span: &d.NameSpan, Site: site}); {
		case t.Record != nil && t.Record.Invoke != nil:
			for _, field := range t.Record.Fields {
				if held := f.member(v, t.Record, field); field.Referent() != nil {
					capture(f.pointee(held), field.Referent())
				} else if field.Type.Record != nil {
					capture(held, field.Type)
				}
			}
		case t.IsScalar():
			// It is passed by value, so the kernel does not read the device's copy.
			f.use(v, Use{Action: Escape, Span: &d.NameSpan})
		default:
			f.use(v, u)
			f.useNumbers(t, u)
			f.noteWhole(t)
		}
	}
	for _, addr := range f.flow.Captures(d.Body, d.ReductionOperands()) {
		switch variable := flow.VariableAt(addr); {
		case variable.Type().Reference || variable.Local != nil && variable.Local.Name == "this":
			capture(f.load(&ir.Load{Addr: addr, Type: variable.Type()}), variable.Type().Elem)
		case !variable.Type().IsScalar():
			capture(f.value(addr), variable.Type())
		}
	}
}
