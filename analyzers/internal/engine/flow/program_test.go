package flow_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
	"omplint/internal/model"
)

var (
	integer = &ir.Type{Kind: ir.Int, Name: "int", Size: 4}
	pointer = &ir.Type{Kind: ir.Pointer, Name: "int *", Size: 8, Elem: integer}
	one     = &ir.Const{Value: 1}

	kernel    = &ir.Directive{Constructs: []ir.Construct{ir.Target}}
	enterData = &ir.Directive{Constructs: []ir.Construct{ir.TargetEnterData}}
)

func local(name string) *ir.LocalAddr {
	return &ir.LocalAddr{Local: &ir.Local{Name: name, Type: integer}}
}

func global(name string) *ir.GlobalAddr {
	return &ir.GlobalAddr{Global: &ir.Global{ID: ir.ID(name), Name: name, Type: integer}}
}

func load(addr ir.Expr) ir.Expr { return &ir.Load{Addr: addr, Type: integer} }

func store(addr, value ir.Expr) ir.Instr { return &ir.Store{Addr: addr, Value: value, Type: integer} }

func callee(name string) *ir.Callee { return &ir.Callee{ID: ir.ID(name), Name: name} }

func call(name string) ir.Instr { return &ir.Call{Callee: callee(name)} }

func systemCall(name string, params ...*ir.Type) ir.Instr {
	return &ir.Call{Callee: &ir.Callee{ID: ir.ID(name), Name: name, Params: params, Result: pointer, System: true}}
}

// straight returns a body of one block.
func straight(instrs ...ir.Instr) *ir.Graph {
	return &ir.Graph{Blocks: []*ir.Block{{Instrs: instrs, Exit: &ir.Return{}}}}
}

func function(name string, instrs ...ir.Instr) *ir.Function {
	return &ir.Function{Callee: callee(name), Body: straight(instrs...)}
}

// describe links some functions with the class Derived, whose "run" overrides that of Base.
func describe(functions ...*ir.Function) *flow.Program {
	derived := &ir.Class{Overriders: []ir.Overrider{{Method: "Base::run", Final: callee("Derived::run")}}}
	program := &ir.Program{Functions: map[ir.ID]*ir.Function{}, Classes: map[ir.ID]*ir.Class{"Derived": derived}}
	for _, f := range functions {
		program.Functions[f.Callee.ID] = f
	}
	program.Main = program.Functions["main"]
	return flow.New(program, model.Standard(), func(d *ir.Directive) flow.Traits {
		return map[*ir.Directive]flow.Traits{kernel: flow.Offloads, enterData: flow.Offloads | flow.Lasts | flow.Maps}[d]
	})
}

func TestTraitsOfOneInstruction(t *testing.T) {
	for name, c := range map[string]struct {
		instr ir.Instr
		want  flow.Traits
	}{
		"x = 1":                 {store(local("x"), one), 0},
		"p = q":                 {&ir.Store{Addr: local("p"), Type: pointer}, 0},
		"s.p = q":               {&ir.Store{Addr: &ir.Member{Base: local("s")}, Type: pointer}, flow.StoresPointers},
		"a nested kernel":       {&ir.Directive{Body: straight(kernel)}, flow.Offloads},
		"malloc":                {systemCall("malloc", integer), flow.StoresPointers},
		"omp_target_alloc":      {systemCall("omp_target_alloc", integer, integer), flow.StoresPointers | flow.Allocates},
		"cudaDeviceSynchronize": {systemCall("cudaDeviceSynchronize"), flow.Waits},
	} {
		f := function("f", c.instr)
		p := describe(f)
		if p.Traits(f) != c.want || p.BlockTraits(f.Body.Blocks[0]) != c.want {
			t.Errorf("%s: the function has %b and its block %b, want %b", name, p.Traits(f), p.BlockTraits(f.Body.Blocks[0]), c.want)
		}
	}
}

func TestTraitsSpreadAlongEveryWayToReachAFunction(t *testing.T) {
	run := callee("Derived::run")
	giveToLibrary := func(record *ir.Record) ir.Instr {
		return &ir.Call{Callee: &ir.Callee{Name: "library::~library", Method: true, System: true}, Args: []ir.Arg{{Type: &ir.Type{Kind: ir.Pointer, Elem: &ir.Type{Record: record}}}}}
	}
	for name, instr := range map[string]ir.Instr{
		"a call":                 call("Derived::run"),
		"a virtual call":         &ir.Call{Callee: callee("Base::run"), Virtual: true},
		"its address":            store(local("fp"), &ir.FuncAddr{Callee: run}),
		"a closure":              giveToLibrary(&ir.Record{Invoke: run}),
		"a container's elements": giveToLibrary(&ir.Record{TemplateArgs: []*ir.Type{{Record: &ir.Record{Destructor: run}}}}),
	} {
		outer, middle, inner, idle := function("outer", call("middle")), function("middle", instr), function(run.Name, kernel), function("idle")
		inner.Span.Line = 9 // after its callers, so that one pass in source order will not do
		p := describe(outer, middle, inner, idle)
		if p.Traits(outer) != flow.Offloads || p.Traits(idle) != 0 || !slices.Equal(p.Callers(inner), []*ir.Function{middle}) {
			t.Errorf("%s: outer has %b, idle has %b, and there are %d callers", name, p.Traits(outer), p.Traits(idle), len(p.Callers(inner)))
		}
	}
}

func TestRecursiveFunctionsShareTraitsAndAreNotTheirOwnCallers(t *testing.T) {
	even, odd := function("even", call("odd"), call("odd"), &ir.New{}), function("odd", call("even"), call("odd"), kernel)
	p := describe(even, odd)
	if want := flow.Offloads | flow.StoresPointers; p.Traits(even) != want || p.Traits(odd) != want {
		t.Errorf("traits %b and %b", p.Traits(even), p.Traits(odd))
	}
	if callers := p.Callers(odd); !slices.Equal(callers, []*ir.Function{even}) {
		t.Errorf("%d callers, want just even", len(callers))
	}
}

func TestOffloadsWithinCountsNestedCalls(t *testing.T) {
	main := function("main", call("solve"))
	p := describe(main, function("solve", call("sweep")), function("sweep", kernel))
	if p.OffloadsWithin(main, 1) || !p.OffloadsWithin(main, 2) {
		t.Error("the kernel is two calls from main")
	}
}

func TestGlobalsAreThoseThatAFunctionOrItsCalleesMayChange(t *testing.T) {
	counter := global("counter")
	f := function("f", store(global("written"), load(global("read"))), call("g"))
	g := function("g", store(counter, load(counter)), store(local("p"), global("exposed")), call("f"))

	var ids []ir.ID
	for _, changed := range describe(f, g, function("h", store(global("elsewhere"), one))).Globals(f) {
		ids = append(ids, changed.ID)
	}
	if !slices.Equal(ids, []ir.ID{"counter", "exposed", "written"}) {
		t.Errorf("got %v", ids)
	}
}
