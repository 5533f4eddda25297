package link

import (
	"omplint/internal/ir"
)

// Summary is a unit as a linker sees it: small, plain data.
type Summary struct {
	Path     string
	HasMain  bool
	Offloads bool
	Dialect  ir.Dialect
	Defines  []Definition
	Needs    []ir.ID
	// Headers lists the user's headers that it includes.
	Headers []string
}

// offloadRank is highest for a unit with directives, and lowest for one that offloads nothing.
func (s Summary) offloadRank() int {
	switch {
	case s.Offloads:
		return 2
	case s.Dialect != ir.Plain:
		return 1
	}
	return 0
}

// Definition says where an external name is defined. Units that agree on the place share an inline
// function, a template or, with no place, a common variable.
type Definition struct {
	ID    ir.ID
	Place ir.Span
}

// Symbols summarises a unit.
func Symbols(unit *ir.Unit) Summary {
	s := Summary{Path: unit.Path, Offloads: unit.Offloads(), Dialect: unit.Build.Dialect, Headers: unit.Includes}

	seen := map[ir.ID]bool{}
	for _, f := range unit.Functions {
		seen[f.Callee.ID] = true
		if f.Role == ir.Main {
			s.HasMain = true
		} else if !f.Internal && f.Role != ir.StaticInit && f.Role != ir.StaticFini {
			s.Defines = append(s.Defines, Definition{f.Callee.ID, f.Span})
		}
	}
	for _, v := range unit.Globals {
		switch {
		case v.Internal:
		// Two files may each have a device variable of one name.
		case v.Defined && (unit.Build.CommonSymbols || v.Space != ir.HostMemory):
			s.Defines = append(s.Defines, Definition{ID: v.ID})
		case v.Defined:
			s.Defines = append(s.Defines, Definition{v.ID, v.Span})
		default:
			s.Needs = append(s.Needs, v.ID)
		}
	}
	// A build may compile a library from source, and still call its headers system headers.
	callees(unit, func(c *ir.Callee) {
		if c != nil && c.Body == nil && !seen[c.ID] {
			seen[c.ID] = true
			s.Needs = append(s.Needs, c.ID)
		}
	})
	return s
}

// callees visits each function that the unit may call.
func callees(unit *ir.Unit, visit func(*ir.Callee)) {
	for _, f := range unit.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			if call, ok := instr.(*ir.Call); ok {
				visit(call.Callee)
			}
		})
		f.Body.Exprs(func(e ir.Expr) {
			if addr, ok := e.(*ir.FuncAddr); ok {
				visit(addr.Callee)
			}
		})
	}
	for _, class := range unit.Classes {
		for _, overrider := range class.Overriders {
			visit(overrider.Final)
		}
	}
	for _, variant := range unit.Variants {
		visit(variant.Callee)
	}
}
