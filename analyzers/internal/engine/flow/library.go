package flow

import (
	"slices"

	"omplint/internal/ir"
)

// IsLibraryCode reports whether a function may serve programs that are not in sight: there is no
// main, or the build puts it in a library.
func (p *Program) IsLibraryCode(f *ir.Function) bool {
	if p.program.Main == nil {
		return true
	}
	if p.inLibrary == nil {
		p.inLibrary = map[ir.ID]bool{}
		for _, unit := range p.program.Libraries {
			for _, g := range unit.Functions {
				p.inLibrary[g.Callee.ID] = true
			}
		}
	}
	return p.inLibrary[f.Callee.ID]
}

// IsOutermost reports whether a function of a library is there only for the library's user to call.
func (p *Program) IsOutermost(f *ir.Function) bool {
	return p.IsLibraryCode(f) && f.Role == ir.Ordinary && !f.Internal && !f.Private && !slices.ContainsFunc(p.callers[f], p.IsLibraryCode)
}
