package driver

import (
	"strings"

	"omplint/internal/glance"
	"omplint/internal/ir"
	"omplint/internal/link"
	"omplint/internal/model"
)

// An outline is all that the driver needs of a unit but for analysing it.
type outline struct {
	Symbols  link.Summary
	Includes []string
	Pragmas  []ir.Pragma
	// UsesOpenACC says that it is on, and that a directive or a routine of it is compiled.
	OpenACCOn, UsesOpenACC bool
	StacksModels           bool
	// Lowered lists the directives of the functions that the unit defines or reaches.
	Lowered []ir.Span
	// Calls names the user's functions that it calls or launches and does not define, a method with its class.
	Calls []namedFunction
	// Offloading names its external kernels, and the functions that have a directive or start device work, or call one that does.
	Offloading []namedFunction
	// Size counts the instructions of its functions, and Sites the offload directives and launches among them.
	Size, Sites int
}

type namedFunction struct {
	ID   ir.ID
	Name string
}

func outlineOf(u *ir.Unit) outline {
	o := outline{Symbols: link.Symbols(u), Includes: u.Includes, Pragmas: u.Pragmas}
	isOffload := map[sourceLine]bool{}
	o.OpenACCOn, o.StacksModels = u.Build.OpenACC != ir.OpenACCOff, u.StacksModels
	for _, pragma := range u.Pragmas {
		o.UsesOpenACC = o.UsesOpenACC || pragma.Model == ir.OpenACC && pragma.State != ir.Inactive
		if pragma.Offload {
			isOffload[lineOf(pragma.Span)] = true
		}
	}
	var offloading []*ir.Function
	callees, callers := map[ir.ID]*ir.Callee{}, map[ir.ID][]*ir.Function{}
	for _, f := range u.Functions {
		if f.Callee.Space == ir.KernelFunction {
			offloading = append(offloading, f)
		}
		f.Body.Instrs(func(instr ir.Instr) {
			o.Size++
			if d, ok := instr.(*ir.Directive); ok {
				o.UsesOpenACC = o.UsesOpenACC || d.Model == ir.OpenACC
				if o.Lowered = append(o.Lowered, d.Span); isOffload[lineOf(d.Span)] || d.Has(ir.Routine) {
					o.Sites++
					offloading = append(offloading, f)
				}
			} else if call, ok := instr.(*ir.Call); ok && call.Callee != nil {
				callees[call.Callee.ID], callers[call.Callee.ID] = call.Callee, append(callers[call.Callee.ID], f)
				if kernel := kernelOf(call); kernel != nil {
					o.Sites++
					callees[kernel.ID], offloading = kernel, append(offloading, f)
				}
			}
		})
	}
	for _, id := range o.Symbols.Needs {
		if callee := callees[id]; callee != nil && !callee.System {
			o.Calls = append(o.Calls, namedFunction{id, shortName(callee)})
		}
	}
	for id, callee := range callees {
		o.UsesOpenACC = o.UsesOpenACC || o.OpenACCOn && callee.System && glance.IsOpenACCRoutine(callee.Name)
		// The models of the standard library are many, and none starts device work.
		if !strings.HasPrefix(callee.Name, "std::") && model.Standard().Queues(callee.Name) {
			offloading = append(offloading, callers[id]...)
		}
	}
	offloads := withCallers(offloading, callers)
	for _, f := range u.Functions {
		if offloads[f] && !f.Internal && f.Role == ir.Ordinary {
			o.Offloading = append(o.Offloading, namedFunction{f.Callee.ID, shortName(f.Callee)})
		}
	}
	return o
}

// kernelOf returns the kernel that a call launches by name, or nil.
func kernelOf(call *ir.Call) *ir.Callee {
	if name := call.Callee.Name; name == ir.CUDALaunch || name == ir.HIPLaunch {
		return ir.KernelAt(call.Args[0].Value)
	}
	return nil
}

func withCallers(functions []*ir.Function, callers map[ir.ID][]*ir.Function) map[*ir.Function]bool {
	all := map[*ir.Function]bool{}
	for i := 0; i < len(functions); i++ {
		if f := functions[i]; !all[f] {
			all[f], functions = true, append(functions, callers[f.Callee.ID]...)
		}
	}
	return all
}

// shortName drops the namespaces, which a definition need not spell.
func shortName(c *ir.Callee) string {
	scopes, keep := strings.Split(c.Name, "::"), 1
	if c.Method {
		keep = 2
	}
	return strings.Join(scopes[max(len(scopes)-keep, 0):], "::")
}
