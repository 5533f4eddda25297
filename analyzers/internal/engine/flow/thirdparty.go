package flow

import (
	"path/filepath"
	"slices"

	"omplint/internal/ir"
)

// IsThirdParty reports whether a function that has no body belongs to another project, and so
// cannot name the program's globals. Its header then lies in a folder that has none of the program's
// own code or declarations. If a source file declares it, it must take a pointer to work on.
func (p *Program) IsThirdParty(callee *ir.Callee) bool {
	if callee.Header == "" {
		return slices.ContainsFunc(callee.Params, (*ir.Type).IsPointer) && !p.sharesGlobals()
	}
	return !p.ownFolders()[filepath.Dir(callee.Header)]
}

func (p *Program) ownFolders() map[string]bool {
	if p.folders != nil {
		return p.folders
	}
	p.folders = map[string]bool{}
	for _, unit := range p.program.Units {
		p.folders[filepath.Dir(unit.Path)] = true
		for _, f := range unit.Functions {
			if f.Span.File == unit.Path && f.Callee.Header != "" {
				p.folders[filepath.Dir(f.Callee.Header)] = true
			}
		}
		for _, g := range unit.Globals {
			if g.Defined && g.Header != "" && !g.Internal && g.Span.File == unit.Path {
				p.folders[filepath.Dir(g.Header)] = true
			}
		}
	}
	return p.folders
}

// sharesGlobals reports whether the program declares a global for other files to use.
func (p *Program) sharesGlobals() bool {
	if p.shares == nil {
		p.shares = new(false)
		for _, g := range p.program.Globals {
			*p.shares = *p.shares || g.Defined && g.Header != "" && !g.Internal && !g.Type.IsReadOnly()
		}
	}
	return *p.shares
}
