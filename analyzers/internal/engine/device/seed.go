package device

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/model"
)

// Seed is the state in which an object from a caller begins. The zero one is an object that is known
// not to be mapped.
type Seed struct {
	// Mapped says that Site holds a reference on all of it.
	Mapped bool
	Site   event.Site
	// Uncounted says that there may be other references too.
	Uncounted bool
	// NewerOnDevice says that the host's copy of a mapped object is stale.
	NewerOnDevice bool
	// Kind is its memory, and Pageable says that nothing locks that. API is set for a block of one.
	Kind     memory.Kind
	Pageable bool
	API      *model.API
	// Presumed says that it may be present or absent. It gets an entry as if it were present, which any map
	// replaces. If it is in fact absent, code that needs the entry is wrong anyway.
	Presumed bool
}

// SetSeed gives an object of unknown origin, which no path has changed, its initial state.
func (p *Platform) SetSeed(o *memory.Object, seed Seed) {
	p.seeds[o] = seed
	o.Reseed(!seed.Presumed)
	o.Kind, o.API = seed.Kind, seed.API
}

// Recover makes an object that a path has lost sight of known, as a seed says.
func (t Tables) Recover(o *memory.Object, seed Seed) {
	if o.HasUnknownOrigin() && !o.Seeded {
		t.SetSeed(o, seed)
	}
	t.s.Update(o, func(c *memory.Content) {
		// What was out of sight may have put another block in its place.
		if c.Escaped, c.Size, c.Annotation = nil, nil, nil; seed.Mapped {
			c.Annotation = t.usageOf(o, seed)
		}
	})
}

// ForgetSeeds undoes all seeds when an entry starts, since it may reach the objects of an earlier one
// through globals.
func (p *Platform) ForgetSeeds() {
	for o := range p.seeds {
		o.Reseed(false)
		o.Kind, o.API, o.Freed = memory.Pageable, nil, nil
	}
	clear(p.seeds)
	p.Heap.ForgetHolders()
}

func (p *Platform) seededUsage(o *memory.Object) *Usage { return p.usageOf(o, p.seeds[o]) }

// usageOf returns nil for a seed with no entry.
func (p *Platform) usageOf(o *memory.Object, seed Seed) *Usage {
	if !seed.Mapped && !seed.Presumed {
		return nil
	}
	all := constraint.Interval{Lo: p.clock.Zero}
	m := &Mapping{Interval: all, Base: p.clock.Zero, Copy: p.copyOf(o, nil, nil), Site: seed.Site, Seeded: true, Uncounted: seed.Uncounted}
	u := &Usage{Mappings: []*Mapping{m}}
	if seed.Presumed {
		m.Presumed, m.Permanent, m.MayPreexist = true, true, true
		return u
	}
	m.References = []Reference{{Site: seed.Site, Taken: all}}
	u.Trail = u.Trail.Then(nil, trace.Step(event.MappedElsewhere, seed.Site.Span(), seed.Site.Name))
	if seed.NewerOnDevice {
		u.Stale = []StaleRange{{Defect: BehindDevice, When: p.clock.One, Seeded: true}}
	}
	return u
}

// withoutPresumed leaves out the entry that an object only may have.
func withoutPresumed(mappings []*Mapping) []*Mapping {
	if len(mappings) == 1 && mappings[0].Presumed {
		return nil
	}
	return mappings
}

// StopPresuming removes the entry that an object only may have, since the program shows otherwise.
func (t Tables) StopPresuming(o *memory.Object) {
	if mappings := t.Usage(o).Mappings; len(mappings) == 1 && mappings[0].Presumed {
		t.Update(o, func(u *Usage) { u.Mappings = nil })
	}
}

// presumeAgain gives an object its presumed entry back once its last real one has gone.
func (t Tables) presumeAgain(o *memory.Object) {
	if c := t.s.Content(o); t.seeds[o].Presumed && c.Escaped == nil && len(UsageOf(c).Mappings) == 0 {
		t.Update(o, func(u *Usage) { u.Mappings = t.seededUsage(o).Mappings })
	}
}
