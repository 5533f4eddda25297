package machine

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
)

// Reliance lists the values on which the course of some code has depended.
type Reliance struct {
	// Tests holds the conditions of its branches, Offsets where its accesses and sections lay and how
	// long its loops ran, and Elements its offsets in summaries.
	Tests, Offsets, Elements []sym.Value
	// Uses holds the paths on which it has read, written or copied each copy of a watched object.
	Uses map[*memory.Object][]constraint.Path
	// MeetsDeviceWork says that it has used a device's storage, other than by plain work, while any was pending.
	MeetsDeviceWork bool
}

func (r *Reliance) use(o *memory.Object, on constraint.Path) {
	if paths := r.Uses[o]; len(paths) == 0 || paths[len(paths)-1].Branch != on.Branch {
		if r.Uses == nil {
			r.Uses = map[*memory.Object][]constraint.Path{}
		}
		r.Uses[o] = append(paths, on)
	}
}

// RelyOnUse is Rely for one use of the host's object or of a device's copy.
func (m *Machine) RelyOnUse(s *State, o *memory.Object) {
	if m.Reliance != nil {
		m.Reliance.use(o, s.Path)
	}
}

// Rely adds to the reliance that is being recorded, if one is.
func (m *Machine) Rely(r Reliance) {
	if all := m.Reliance; all != nil {
		all.Tests, all.Offsets, all.Elements = append(all.Tests, r.Tests...), append(all.Offsets, r.Offsets...), append(all.Elements, r.Elements...)
		all.MeetsDeviceWork = all.MeetsDeviceWork || r.MeetsDeviceWork
		for o, paths := range r.Uses {
			for _, on := range paths {
				all.use(o, on)
			}
		}
	}
}

// RelyOnTest is Rely for one condition.
func (m *Machine) RelyOnTest(cond sym.Value) {
	if m.Reliance != nil && !cond.IsConst() {
		m.Reliance.Tests = append(m.Reliance.Tests, cond)
	}
}

// RelyOnOffset is Rely for one offset or length, which may be nil.
func (m *Machine) RelyOnOffset(offset sym.Value) {
	if m.Reliance != nil && offset != nil && !offset.IsConst() {
		m.Reliance.Offsets = append(m.Reliance.Offsets, offset)
	}
}
