package directive

import (
	"cmp"
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/point"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// A wrapper is a class or a set of functions that keeps some storage on a device for its user. What goes
// wrong with that storage is mostly to be mended where the user calls it, and by another of its calls.

// service is what a wrapper's function does with its storage.
type service uint8

const (
	sends service = 1 << iota
	fetches
	enters
	exits
)

// wrapperKey is a class, or else the file that holds some functions.
type wrapperKey struct {
	class ir.ID
	file  string
}

// wrapper holds the functions that do just one thing, by what that is.
type wrapper struct {
	offers map[service]*ir.Function
	// member is the one that a class's directives name, and keepsSeveral says that they name more than one array.
	member       string
	keepsSeveral bool
}

func keyOf(f *ir.Function) wrapperKey {
	if f.Callee.Method && flow.RecordAt(f.Callee.Params[0]) != nil {
		return wrapperKey{class: flow.RecordAt(f.Callee.Params[0]).ID}
	}
	return wrapperKey{file: f.Span.File}
}

func (c Construct) wrapperOf(f *ir.Function) *wrapper {
	key := keyOf(f)
	if c.program.wrappers[key] == nil {
		w := &wrapper{offers: map[service]*ir.Function{}}
		for _, each := range c.Flow.Functions {
			if keyOf(each) == key && c.Flow.Traits(each)&flow.Offloads != 0 {
				w.noteMembers(each)
				c.noteOffer(w, each)
			}
		}
		c.program.wrappers[key] = w
	}
	return c.program.wrappers[key]
}

// noteMembers notes the arrays that a method's directives name.
func (w *wrapper) noteMembers(f *ir.Function) {
	var first *ir.Item
	eachTransfer(f, func(_ service, item *ir.Item) {
		pointer, ok := item.Base.(*ir.Load)
		if !ok || !f.Callee.Method || ir.Spell(pointer) == "this" {
			return
		}
		first = cmp.Or(first, item)
		w.keepsSeveral = w.keepsSeveral || ir.Spell(first.Base) != ir.Spell(pointer)
		if member, ok := pointer.Addr.(*ir.Member); ok {
			w.member = cmp.Or(w.member, member.Name)
			w.keepsSeveral = w.keepsSeveral || member.Name != w.member
		}
	})
}

func (c Construct) noteOffer(w *wrapper, f *ir.Function) {
	if f.Private || f.Callee.IsDestructor() || c.launchesKernel(f) || !f.Callee.Method && !slices.ContainsFunc(f.Callee.Params, leadsToNumbers) {
		return
	}
	const layers = 3
	does := c.serviceOf(layered{f, layers})
	if known := w.offers[does]; known == nil || len(f.Params) < len(known.Params) {
		w.offers[does] = f
	}
}

func (c Construct) launchesKernel(f *ir.Function) bool { return c.Flow.Traits(f)&flow.Launches != 0 }

// layered is a function together with its callees, to a depth of calls.
type layered struct {
	function *ir.Function
	calls    int
}

func (c Construct) serviceOf(l layered) service {
	does, known := c.program.services[l]
	if known {
		return does
	}
	eachTransfer(l.function, func(one service, _ *ir.Item) { does |= one })
	if l.calls > 0 {
		c.Flow.EachCallee(l.function, func(callee *ir.Function) {
			if c.Flow.Traits(callee)&flow.Offloads != 0 {
				does |= c.serviceOf(layered{callee, l.calls - 1})
			}
		})
	}
	c.program.services[l] = does
	return does
}

// eachTransfer visits the items that a function's own directives map or copy.
func eachTransfer(f *ir.Function, visit func(service, *ir.Item)) {
	f.Body.Instrs(func(instr ir.Instr) {
		d, ok := instr.(*ir.Directive)
		if !ok {
			return
		}
		for clause, item := range (Construct{Directive: d}).Items(ir.Map, ir.To, ir.From) {
			var does service
			switch {
			case d.Has(ir.TargetEnterData):
				does = enters
			case d.Has(ir.TargetExitData):
				does = exits
			case clause.Kind == ir.To:
				does = sends
			case clause.Kind == ir.From:
				does = fetches
			}
			visit(does, item)
		}
	})
}

func leadsToNumbers(t *ir.Type) bool {
	return t.IsPointer() && !t.Reference && t.Elem != nil && t.Elem.Record == nil
}

// callerOf returns the user's call of the wrapper in which an item lies, or nil if it lies in none.
func (c Construct) callerOf(item *ir.Item) *event.Caller {
	in, storage := c.Frame, item.Base
	var outermost *point.Frame
	var name string
	for ; in.Caller != nil && in.Caller.Calling != nil && !c.launchesKernel(in.Function); in = in.Caller {
		if storage = c.storageInCaller(in, storage); storage == nil {
			break
		}
		outermost, name = in, cmp.Or(ir.Spell(storage), name)
	}
	if outermost == nil {
		return nil
	}
	w := c.wrapperOf(outermost.Function)
	return c.program.caller(event.Caller{
		Span: outermost.Call, Function: outermost.Caller.Function.Callee.Name, Name: name, GivesBounds: takesBounds(c.Frame.Function, item),
		Send: spellCall(w.offers[sends], name), Fetch: spellCall(w.offers[fetches], name), Release: spellCall(w.offers[exits], name),
	})
}

// storageInCaller returns how a frame's caller spells the storage that the frame reaches by an expression.
// It is nil if the frame is no wrapper's, and so chooses the storage itself.
func (c Construct) storageInCaller(in *point.Frame, e ir.Expr) ir.Expr {
	f, call := in.Function, in.Caller.Calling
	root := flow.RootOf(e).Local
	allocates, deallocates := model.IsAllocatorMethod(f.Callee)
	if len(call.Args) > 0 && (allocates || deallocates || in.Receiver != nil && c.isOwnStorage(in, e)) {
		return cmp.Or(in.Receiver, call.Args[0].Value)
	}
	if root == nil || call.Callee == nil || call.Callee.ID != f.Callee.ID || !leadsToNumbers(root.Type) {
		return nil
	}
	if i := slices.Index(f.Params, root); i >= 0 && i < len(call.Args) {
		return call.Args[i].Value
	}
	if returns(f, root) {
		return resultHolder(in.Caller.Running, call)
	}
	return nil
}

// isOwnStorage reports whether an expression in a method leads to the one array that its class keeps.
func (c Construct) isOwnStorage(in *point.Frame, e ir.Expr) bool {
	f, root := in.Function, flow.RootOf(e).Local
	switch {
	case root == nil || c.wrapperOf(f).keepsSeveral || f.Callee.IsDestructor():
		return false
	case root != f.Params[0]:
		return leadsToNumbers(root.Type) && !slices.Contains(f.Params, root)
	}
	// A class that has containers for members is their user, unless it is one itself.
	_, isMember := e.(*ir.Member)
	return in == c.Frame || !isMember || c.IsWrappersMethod(f)
}

func returns(f *ir.Function, local *ir.Local) bool {
	return f.Callee.Result.IsPointer() && slices.ContainsFunc(f.Body.Blocks, func(b *ir.Block) bool {
		exit, ok := b.Exit.(*ir.Return)
		return ok && exit.Value != nil && (flow.RootOf(exit.Value).Local == local || flow.RootOf(assignedTo(b, flow.RootOf(exit.Value).Local)).Local == local)
	})
}

// assignedTo returns what a block stores in a register, or nil.
func assignedTo(b *ir.Block, register *ir.Local) ir.Expr {
	for _, instr := range b.Instrs {
		if store, ok := instr.(*ir.Store); ok && register != nil && flow.VariableAt(store.Addr).Local == register {
			return store.Value
		}
	}
	return nil
}

// resultHolder returns where a block puts the result of a call.
func resultHolder(b *ir.Block, call *ir.Call) ir.Expr {
	for _, instr := range b.Instrs {
		if store, ok := instr.(*ir.Store); ok && flow.RootOf(store.Value).IsValid() && flow.RootOf(store.Value) == flow.VariableAt(call.Dest) {
			return store.Addr
		}
	}
	return call.Dest
}

// takesBounds reports whether an item's bounds are parameters of a function that does not allocate.
func takesBounds(f *ir.Function, item *ir.Item) (takes bool) {
	for _, dim := range item.Dims {
		for _, bound := range [...]ir.Expr{dim.Lower, dim.Length} {
			load, isPlain := bound.(*ir.Load)
			if _, isConst := bound.(*ir.Const); !isPlain && !isConst {
				return false // the wrapper's own arithmetic may be what is wrong
			}
			takes = takes || isPlain && slices.Contains(f.Params, flow.VariableAt(load.Addr).Local)
		}
	}
	return takes
}

// spellCall writes a call of f, which may be nil, for some storage.
func spellCall(f *ir.Function, storage string) string {
	if f == nil || storage == "" {
		return ""
	}
	name, more := f.Callee.Name, len(f.Params) > 1
	switch method := storage + "." + name[strings.LastIndex(name, ":")+1:]; {
	case f.Callee.Method && more:
		return method + "(...)"
	case f.Callee.Method:
		return method + "()"
	case more:
		return name + "(" + storage + ", ...)"
	}
	return name + "(" + storage + ")"
}

// caller interns c, so that sites can be compared with ==.
func (p *Program) caller(c event.Caller) *event.Caller {
	if p.callers[c] == nil {
		p.callers[c] = &c
	}
	return p.callers[c]
}
