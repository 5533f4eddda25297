package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// Traits is a set of things that code may do, itself or through its callees.
type Traits uint8

// The traits.
const (
	// Offloads is a directive that uses a device, a task, or a call that starts asynchronous work.
	Offloads Traits = 1 << iota
	// Waits is anything that completes asynchronous work.
	Waits
	// StoresPointers is an assignment of a pointer or a handle other than to a variable by name.
	StoresPointers
	// Allocates is an allocation on a device.
	Allocates
	// Lasts is offloading whose effect outlasts it: a reference taken or given back, or pending work.
	Lasts
	// Maps is a directive that keeps storage on a device from one kernel to the next.
	Maps
	// Locks is taking a lock, or waiting for another thread.
	Locks
	// Launches is a kernel, a task or an asynchronous operation.
	Launches
)

// Program answers questions about one program.
type Program struct {
	// Functions lists the definitions by position.
	Functions []*ir.Function

	program                 *ir.Program
	models                  *model.Set
	directiveTraits         func(*ir.Directive) Traits
	numbers                 map[*ir.Function]uint32
	modelOf                 map[*ir.Callee]*model.Function
	overriders              map[ir.ID][]*ir.Callee
	classes                 map[ir.ID][]int
	traits                  map[*ir.Function]Traits
	callers, callees        map[*ir.Function][]*ir.Function
	graphs                  map[*ir.Graph]*Graph
	captures                map[*ir.Graph][]ir.Expr
	globals, ownGlobals     map[*ir.Function][]*ir.Global
	namedFrom, namedUnder   map[*ir.Block]*Named
	sizes                   map[*ir.Function]int
	namesStorage, launchers map[*ir.Function]bool
	thin                    map[*ir.Function]bool
	addressed               []*ir.Function
	keeps, maps, shares     *bool
	allocators              map[ir.ID]Allocator
	folders                 map[string]bool
	inLibrary               map[ir.ID]bool
	system                  systemCode
}

// New describes a program, whose programming model tells what each directive does by itself.
func New(program *ir.Program, models *model.Set, directiveTraits func(*ir.Directive) Traits) *Program {
	p := &Program{
		program: program, models: models, directiveTraits: directiveTraits, system: newSystemCode(),
		numbers:      map[*ir.Function]uint32{},
		modelOf:      map[*ir.Callee]*model.Function{},
		overriders:   map[ir.ID][]*ir.Callee{},
		classes:      map[ir.ID][]int{},
		traits:       map[*ir.Function]Traits{},
		callers:      map[*ir.Function][]*ir.Function{},
		callees:      make(map[*ir.Function][]*ir.Function, len(program.Functions)),
		graphs:       map[*ir.Graph]*Graph{},
		captures:     map[*ir.Graph][]ir.Expr{},
		globals:      map[*ir.Function][]*ir.Global{},
		ownGlobals:   map[*ir.Function][]*ir.Global{},
		namedFrom:    map[*ir.Block]*Named{},
		namedUnder:   map[*ir.Block]*Named{},
		sizes:        map[*ir.Function]int{},
		namesStorage: map[*ir.Function]bool{},
		launchers:    map[*ir.Function]bool{},
		thin:         map[*ir.Function]bool{},
		allocators:   map[ir.ID]Allocator{},
	}
	p.Functions = slices.SortedFunc(maps.Values(program.Functions), func(f, g *ir.Function) int {
		return cmp.Or(f.Span.Compare(g.Span), cmp.Compare(f.Callee.ID, g.Callee.ID))
	})
	for number, id := range slices.Sorted(maps.Keys(program.Classes)) {
		for _, o := range program.Classes[id].Overriders {
			p.classes[o.Method] = append(p.classes[o.Method], number)
			p.overriders[o.Method] = append(p.overriders[o.Method], o.Final)
		}
	}
	for _, unit := range program.Units {
		for _, variant := range unit.Variants {
			p.overriders[variant.Base] = append(p.overriders[variant.Base], variant.Callee)
		}
	}
	for i, f := range p.Functions {
		p.numbers[f] = uint32(i)
		p.noteAllocator(f)
	}
	for _, f := range p.Functions {
		var traits Traits
		var callees []*ir.Function
		f.Body.Instrs(func(instr ir.Instr) {
			traits |= p.ownTraits(instr)
			p.eachCallee(instr, func(callee *ir.Function) {
				if known := p.callers[callee]; callee == f {
					callees = append(callees, f)
				} else if len(known) == 0 || known[len(known)-1] != f {
					p.callers[callee], callees = append(known, f), append(callees, callee)
				}
			})
		})
		p.traits[f], p.callees[f] = traits, callees
	}
	for _, f := range p.Functions {
		p.spread(f)
	}
	p.findAddressed()
	return p
}

func (p *Program) findAddressed() {
	for _, f := range p.Functions {
		if p.traits[f]&Offloads == 0 {
			continue
		}
		add := func(callee *ir.Callee) {
			if g := p.program.Functions[callee.ID]; p.traits[g]&Offloads != 0 && !slices.Contains(p.addressed, g) {
				p.addressed = append(p.addressed, g)
			}
		}
		f.Body.Exprs(func(e ir.Expr) {
			if addr, ok := e.(*ir.FuncAddr); ok {
				add(addr.Callee)
			}
		})
		f.Body.Instrs(func(instr ir.Instr) {
			if call, ok := instr.(*ir.Call); ok && call.Callee != nil && call.Callee.System {
				for _, arg := range call.Args {
					if record := RecordAt(arg.Type); record != nil && record.Invoke != nil {
						add(record.Invoke)
					}
				}
			}
		})
	}
}

// AddressedOffloaders returns the functions that offload, and whose address is taken or which a library is given.
func (p *Program) AddressedOffloaders() []*ir.Function { return p.addressed }

func (p *Program) spread(f *ir.Function) {
	for _, caller := range p.callers[f] {
		if p.traits[f]&^p.traits[caller] != 0 {
			p.traits[caller] |= p.traits[f]
			p.spread(caller)
		}
	}
}

// Number returns the index of f in Functions.
func (p *Program) Number(f *ir.Function) uint32 { return p.numbers[f] }

// Traits returns what f may do.
func (p *Program) Traits(f *ir.Function) Traits { return p.traits[f] }

// Callers returns the other functions that may call f or that take its address.
func (p *Program) Callers(f *ir.Function) []*ir.Function { return p.callers[f] }

// CallersFirst returns the wanted ones among some functions and their wanted callers, each after its callers.
func (p *Program) CallersFirst(functions []*ir.Function, isWanted func(*ir.Function) bool) (sorted []*ir.Function) {
	seen := map[*ir.Function]bool{}
	var visit func(*ir.Function)
	visit = func(f *ir.Function) {
		if !seen[f] && isWanted(f) {
			seen[f] = true
			for _, caller := range p.callers[f] {
				visit(caller)
			}
			sorted = append(sorted, f)
		}
	}
	for _, f := range functions {
		visit(f)
	}
	return sorted
}

// EachCallee visits the functions that f may call or whose address it takes, some more than once.
func (p *Program) EachCallee(f *ir.Function, visit func(*ir.Function)) {
	callees, known := p.callees[f]
	if !known { // it is a system function's body
		f.Body.Instrs(func(instr ir.Instr) { p.eachCallee(instr, visit) })
	}
	for _, callee := range callees {
		visit(callee)
	}
}

// Overriders returns the functions that a virtual call of method may run.
func (p *Program) Overriders(method *ir.Callee) []*ir.Callee { return p.overriders[method.ID] }

// Classes numbers the classes that have a virtual method, in the order of its Overriders.
func (p *Program) Classes(method *ir.Callee) []int { return p.classes[method.ID] }

// HaveOneText reports whether two different classes share the source of all their virtual methods, as the
// instances of a template do.
func (p *Program) HaveOneText(a, b *ir.Class) bool {
	return a != b && slices.EqualFunc(a.Overriders, b.Overriders, func(m, n ir.Overrider) bool { return m.Final.Name == n.Final.Name })
}

// Model returns the callee's model, or nil.
func (p *Program) Model(callee *ir.Callee) *model.Function {
	m, ok := p.modelOf[callee]
	if !ok {
		m = p.models.LookupIn(p.program, callee)
		p.modelOf[callee] = m
	}
	return m
}

func (p *Program) traitsOf(blocks []*ir.Block) (traits Traits) {
	add := func(instr ir.Instr) {
		traits |= p.ownTraits(instr)
		p.eachCallee(instr, func(callee *ir.Function) { traits |= p.traits[callee] })
	}
	for _, b := range blocks {
		for _, instr := range b.Instrs {
			add(instr)
			if d, ok := instr.(*ir.Directive); ok && d.Body != nil {
				d.Body.Instrs(add)
			}
		}
	}
	return traits
}

func (p *Program) eachCallee(instr ir.Instr, visit func(*ir.Function)) {
	defined := func(callee *ir.Callee) {
		if callee != nil && p.program.Functions[callee.ID] != nil {
			visit(p.program.Functions[callee.ID])
		}
	}
	ir.Operands(instr, func(e ir.Expr) {
		if addr, ok := e.(*ir.FuncAddr); ok {
			defined(addr.Callee)
		}
	})
	call, ok := instr.(*ir.Call)
	if !ok || call.Callee == nil {
		return
	}
	for _, overrider := range p.overriders[call.Callee.ID] {
		defined(overrider)
	}
	if p.Model(call.Callee) == nil && (!call.Callee.System || p.program.Functions[call.Callee.ID] != nil) {
		defined(call.Callee)
		return
	}
	p.eachLibraryCallee(call, defined)
	for _, callee := range p.summarize(call.Callee).calls {
		defined(callee)
	}
}

// RecordAt returns the record that t is or points to, or nil.
func RecordAt(t *ir.Type) *ir.Record {
	if t != nil && t.Kind == ir.Pointer {
		t = t.Elem
	}
	if t == nil {
		return nil
	}
	return t.Record
}

func (p *Program) ownTraits(instr ir.Instr) (traits Traits) {
	switch instr := instr.(type) {
	case *ir.Store:
		if instr.Type.Kind == ir.Pointer && localAt(instr.Addr) == nil {
			return StoresPointers
		}
	case *ir.New:
		return StoresPointers
	case *ir.Directive:
		return p.directiveTraits(instr)
	case *ir.Call:
		if instr.Callee == nil || p.Model(instr.Callee) == nil {
			return p.summarize(instr.Callee).traits
		}
		for _, effect := range p.Model(instr.Callee).Effects {
			switch action := effect.Action.(type) {
			case model.Submit, model.Launch, model.Associate:
				traits |= Offloads | Lasts | Waits | Launches
			case model.Wait:
				traits |= Waits
			case model.Allocate:
				traits |= StoresPointers
				if action.Memory == model.DeviceMemory || action.Tracked {
					traits |= Allocates
				}
			case model.Lock:
				traits |= Locks
			case model.Create:
				traits |= StoresPointers
			}
		}
	}
	return traits
}

// AllocatesBlocks reports whether any function allocates on a device.
func (p *Program) AllocatesBlocks() bool {
	return slices.ContainsFunc(p.Functions, func(f *ir.Function) bool { return p.Traits(f)&Allocates != 0 })
}

// SharesMemory reports whether devices can use the host's memory: by how the program is built, or since it
// has its own operator new, which allocates through a device's API.
func (p *Program) SharesMemory() bool {
	return p.program.HasUnifiedMemory() || slices.ContainsFunc(p.Functions, func(f *ir.Function) bool {
		return strings.HasPrefix(f.Callee.Name, "operator new") && p.Traits(f)&Allocates != 0
	})
}

// BlockTraits returns what one block may do.
func (p *Program) BlockTraits(b *ir.Block) Traits { return p.traitsOf([]*ir.Block{b}) }
