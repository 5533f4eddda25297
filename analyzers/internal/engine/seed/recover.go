package seed

import (
	"omplint/analyzers/internal/classes"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// This file seeds objects in the middle of a path.

// recover marks an object as mapped, with neither copy stale, if its class is always mapped and the path
// has lost sight of it or does not know which of several it is. It reports whether it did.
func (e *Seeds) recover(s *memory.State, o *memory.Object, seed *classes.Seed) bool {
	c := s.Content(o)
	isLost := c != nil && c.Escaped != nil || o.HasUnknownOrigin() && !o.Seeded && (s.HasOwn(o) || len(s.Aliases(o)) > 0 || o.Atom.Kind == sym.Choice)
	if !isLost || o.IsCopy() || o.Global != nil || o.IsAutomatic() || seed == nil || !e.census.KeepsMapped(seed.Site.Directive) {
		return false
	}
	e.reseed(s, o, seed)
	return true
}

func (e *Seeds) reseed(s *memory.State, o *memory.Object, seed *classes.Seed) {
	if f := e.found[o]; f == nil || !f.recovered {
		e.found[o] = &provenance{seed: seed, recovered: true}
		e.seeded = append(e.seeded, o)
	}
	e.platform.On(s).Recover(o, device.Seed{Mapped: seed.Presence == classes.AlwaysMapped, Uncounted: true, Site: seed.Site})
}

// Receiver seeds the object of a method, of which a kernel uses members.
func (e *Seeds) Receiver(s *memory.State, this sym.Value, record *ir.Record) {
	o, offset := s.Resolve(this)
	if e == nil || o == nil || record == nil || !o.HasUnknownOrigin() || s.IsKnown(o) || e.platform.On(s).Usage(o).IsTracked() {
		return
	}
	if seed := e.census.SeedOfObject(record); seed != nil && (seed.Presence == classes.NeverMapped || offset.IsConst() && offset.Const == 0) {
		e.reseed(s, o, seed)
	}
}
