package lower

import (
	"slices"

	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/marked"
	"omplint/internal/ir"
)

// This file has what OpenACC's declare directive does in and to functions.

// dataToEndOfBlock lowers a declare directive in a function. Its data stays until control leaves the block.
func (b *builder) dataToEndOfBlock(written *marked.Directive, operands markerOperands) {
	enter := written.Head
	b.here, enter.End = enter.Span, enter.Span
	for _, clause := range written.Clauses {
		linkage := acc.Linkage(clause.Head)
		clause.Items = slices.DeleteFunc(slices.Clone(clause.Items), func(item marked.Item) bool {
			return b.linkStaticLocal(operands[item.Element], linkage)
		})
		if len(clause.Items) > 0 && linkage != ir.DeclareLink {
			enter.Clauses = append(enter.Clauses, b.clause(clause, operands))
		}
	}
	if len(enter.Clauses) == 0 {
		return
	}
	exit := enter
	exit.Constructs, exit.Clauses = []ir.Construct{ir.TargetExitData, ir.Declare}, nil
	for _, clause := range enter.Clauses {
		kept := *clause
		kept.Items = nil
		for _, item := range clause.Items {
			kept.Items = append(kept.Items, b.frozen(*item, clause.Kind == ir.Map))
		}
		exit.Clauses = append(exit.Clauses, &kept)
	}
	b.emit(&enter)
	b.push(cleanup{directive: &exit})
}

// linkStaticLocal gives a linkage to an item's variable if that is a static or extern local, and reports whether it did.
func (b *builder) linkStaticLocal(item *clang.Node, linkage ir.DeviceLinkage) bool {
	if item == nil || linkage == ir.HostOnly {
		return false
	}
	for item = strip(item); item.Kind() == clang.SubscriptExpr && b.typeOf(strip(item.Kids[0])).isArray(); {
		item = strip(item.Kids[0])
	}
	if item.Kind() != clang.DeclRefExpr {
		return false
	}
	decl := item.Referenced()
	if !isStaticVariable(decl) || decl.Offset() < b.fn.decl.Offset() && linkage != ir.DeclareLink {
		return false
	}
	g := b.global(decl)
	g.Linkage = max(g.Linkage, linkage)
	return true
}

// frozen returns an item that names the same storage later, whatever is assigned to its bounds and its pointer.
// A pointer that is no local variable is read again, since it may have to be detached.
func (b *builder) frozen(item ir.Item, isData bool) *ir.Item {
	keep := func(e ir.Expr, t *ctype) ir.Expr {
		if _, isConst := e.(*ir.Const); isConst {
			return e
		}
		v := b.begin(b.newLocal("", t, item.Span))
		b.set(v, e)
		return v.value()
	}
	mayChange := false
	ir.Inspect(item.Base, func(e ir.Expr) {
		addr, isLocal := e.(*ir.LocalAddr)
		mayChange = mayChange || isLocal && addr.Local.Register
	})
	if load, ok := item.Base.(*ir.Load); ok && isData && !load.Type.Reference {
		_, isLocal := load.Addr.(*ir.LocalAddr)
		mayChange = mayChange || isLocal
	}
	if mayChange {
		item.Base = keep(item.Base, b.voidType.pointerTo())
	}
	item.Dims = slices.Clone(item.Dims)
	for i := range item.Dims {
		dim := &item.Dims[i]
		dim.Lower, dim.Length = keep(dim.Lower, b.sizeType), keep(dim.Length, b.sizeType)
	}
	return &item
}

// devicePointer is a global that a declare directive outside functions lists under deviceptr.
type devicePointer struct {
	global *global
	span   ir.Span
}

// addDevicePointers gives a compute construct a deviceptr clause for each such global that it uses and does not list.
func (b *builder) addDevicePointers(d *ir.Directive) {
	if len(b.devicePointers) == 0 || d.Model != ir.OpenACC || !d.Has(ir.Target) {
		return
	}
	used := map[*ir.Global]bool{}
	note := func(uses bool) func(ir.Expr) {
		return func(e ir.Expr) {
			if addr, ok := e.(*ir.GlobalAddr); ok {
				used[addr.Global] = uses
			}
		}
	}
	d.Body.Exprs(note(true))
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			ir.Inspect(item.Base, note(false))
		}
	}
	for _, p := range b.devicePointers {
		if g := p.global; used[g.Global] {
			used[g.Global] = false
			item := &ir.Item{Text: g.Name, Span: p.span, Base: &ir.GlobalAddr{Global: g.Global}, Type: g.Type}
			d.Clauses = append(d.Clauses, &ir.Clause{Kind: ir.IsDevicePtr, Name: "deviceptr", Span: item.Span, Items: []*ir.Item{item}})
		}
	}
}
