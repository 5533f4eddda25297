package driver

import (
	"maps"
	"slices"
	"strings"

	"omplint/internal/ir"
	"omplint/internal/link"
	"omplint/internal/model"
)

// An outline is all that the driver needs of a unit but for analysing it.
type outline struct {
	Symbols  link.Summary
	Includes []string
	Pragmas  []ir.Pragma
	// Lowered lists the directives of the functions that the unit defines or reaches.
	Lowered []ir.Span
	// Calls names the functions that it calls and does not define, a method with its class.
	Calls map[ir.ID]string
	// Offloading lists its functions that have a directive or start device work, or call one of its own that does.
	Offloading []ir.ID
}

func outlineOf(u *ir.Unit) outline {
	o := outline{Symbols: link.Symbols(u), Includes: u.Includes, Pragmas: u.Pragmas, Calls: map[ir.ID]string{}}
	offloads := map[int32]bool{}
	for _, pragma := range u.Pragmas {
		offloads[pragma.Span.Line] = offloads[pragma.Span.Line] || pragma.Offload
	}
	queues := map[string]bool{}
	var offloading []ir.ID
	callers := map[ir.ID][]ir.ID{}
	for _, f := range u.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			switch instr := instr.(type) {
			case *ir.Directive:
				if o.Lowered = append(o.Lowered, instr.Span); offloads[instr.Span.Line] {
					offloading = append(offloading, f.Callee.ID)
				}
			case *ir.Call:
				if instr.Callee == nil {
					return
				}
				callee := instr.Callee
				if callers[callee.ID] = append(callers[callee.ID], f.Callee.ID); !callee.System {
					o.Calls[callee.ID] = shortName(callee)
				}
				if _, known := queues[callee.Name]; !known {
					queues[callee.Name] = model.Standard().Queues(callee.Name)
				}
				if queues[callee.Name] {
					offloading = append(offloading, f.Callee.ID)
				}
			}
		})
	}
	for _, f := range u.Functions {
		delete(o.Calls, f.Callee.ID)
	}
	o.Offloading = withCallers(offloading, callers)
	return o
}

func withCallers(functions []ir.ID, callers map[ir.ID][]ir.ID) []ir.ID {
	all := map[ir.ID]bool{}
	for i := 0; i < len(functions); i++ {
		if id := functions[i]; !all[id] {
			all[id], functions = true, append(functions, callers[id]...)
		}
	}
	return slices.Sorted(maps.Keys(all))
}

// shortName drops the namespaces, which a definition need not spell.
func shortName(c *ir.Callee) string {
	scopes, keep := strings.Split(c.Name, "::"), 1
	if c.Method {
		keep = 2
	}
	return strings.Join(scopes[max(len(scopes)-keep, 0):], "::")
}
