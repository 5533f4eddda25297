package acc

import (
	"slices"

	"omplint/internal/ir"
)

// ReadBarePointers rewrites the data clauses that name a pointer with no section, as the unit's compiler
// reads them. To GCC copy(p) is about the pointer, and to NVIDIA's compiler about what it points to.
// Much code relies on that for present(p) and delete(p), which are read so for every compiler.
func ReadBarePointers(unit *ir.Unit) {
	compiler := unit.Build.OpenACCCompiler()
	if compiler == ir.OpenACCOff {
		return
	}
	for _, f := range unit.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			d, ok := instr.(*ir.Directive)
			if !ok || d.Model != ir.OpenACC || d.Has(ir.Routine) {
				return
			}
			for _, clause := range d.Clauses {
				var items []*ir.Item
				for _, item := range clause.Items {
					items = append(items, readItem(compiler, d, clause, item)...)
				}
				clause.Items = items
			}
		})
	}
}

func readItem(compiler ir.OpenACCFlag, d *ir.Directive, clause *ir.Clause, item *ir.Item) []*ir.Item {
	global, isGlobal := item.Base.(*ir.GlobalAddr)
	if !slices.Contains([]ir.ClauseKind{ir.Map, ir.To, ir.From}, clause.Kind) || !item.IsBarePointer() || item.Type.Elem == nil ||
		isGlobal && global.Global.Linkage != ir.HostOnly {
		return []*ir.Item{item}
	}
	isStruct := item.Type.Elem.Record != nil
	meansTarget := compiler == ir.OpenACCOfNVHPC || compiler != ir.OpenACCOfGCC && isStruct
	switch {
	case hasSectionOf(d, item):
		return []*ir.Item{item}
	case clause.Present, clause.NoCreate, clause.MapType == ir.MapRelease && meansTarget:
		return []*ir.Item{target(item, &ir.Const{})}
	case clause.MapType == ir.MapRelease:
		pointee := target(item, &ir.Const{})
		pointee.OtherReading = item
		return []*ir.Item{item, pointee}
	case !meansTarget:
		return []*ir.Item{item}
	case d.Has(ir.Target) && !isStruct:
		// The compiler infers the extent, as if there were no clause.
		return nil
	}
	return []*ir.Item{target(item, &ir.Const{Value: 1})}
}

// hasSectionOf reports whether a directive names a section of a pointer beside the pointer itself.
func hasSectionOf(d *ir.Directive, pointer *ir.Item) bool {
	return slices.ContainsFunc(d.Clauses, func(clause *ir.Clause) bool {
		return slices.ContainsFunc(clause.Items, func(other *ir.Item) bool {
			return len(other.Dims) > 0 && other.Dims[0].Span.IsValid() && ir.Spell(other.Base) == ir.Spell(pointer.Base)
		})
	})
}

// target returns a section of what a pointer points to. Its dimension has no span, since the user did not write it.
func target(pointer *ir.Item, length ir.Expr) *ir.Item {
	element := pointer.Type.Elem
	return &ir.Item{
		Text: pointer.Text, Span: pointer.Span, Type: element, Base: &ir.Load{Addr: pointer.Base, Type: pointer.Type, Span: pointer.Span},
		Dims: []ir.Dim{{Lower: &ir.Const{}, Length: length, Stride: &ir.Const{Value: 1}, Step: &ir.Const{Value: max(1, element.Size)}}},
	}
}
