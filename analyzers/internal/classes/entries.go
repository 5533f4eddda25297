package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/ir"
)

// duties says which of a library's functions have to keep which classes in step.
type duties struct {
	// entries holds the functions that are to be run for that.
	entries map[*ir.Function]bool
	// neglected holds, for a function that others call, the classes that they do not copy for it.
	neglected map[*ir.Function][]*Seed
	// roots holds the activations for which a library's user is the caller.
	roots map[*ir.Function][]*survey.Activation
	// freeing caches freesMapped.
	freeing map[*survey.Activation]bool
}

// IsEntry reports whether a function of a library reads, writes or frees on the host what other entries
// keep on a device. That makes its getters, setters, copy constructors and destructors entries.
func (c *Census) IsEntry(f *ir.Function) bool {
	return c.findDuties().entries[f] || slices.ContainsFunc(c.duties.roots[f], c.freesMapped)
}

// freesMapped reports whether an activation leads to the freeing of storage that is always mapped.
func (c *Census) freesMapped(a *survey.Activation) bool {
	frees, known := c.duties.freeing[a]
	if !known {
		c.duties.freeing[a] = false // for a recursive call
		frees = slices.ContainsFunc(a.Steps, func(s survey.Step) bool {
			if s.Use == nil {
				return c.freesMapped(s.Callee)
			}
			return s.Use.Action&survey.Free != 0 && c.classOf(s.Use.Place).hasMappedBlocks()
		})
		c.duties.freeing[a] = frees
	}
	return frees
}

func (k *class) hasMappedBlocks() bool { return !k.indirect && len(k.mappedBlocks()) > 0 }

// Neglected returns the seeds of the classes that some caller of f neither fetches before nor sends after.
func (c *Census) Neglected(f *ir.Function) []*Seed { return c.findDuties().neglected[f] }

func (c *Census) findDuties() *duties {
	if c.duties != nil {
		return c.duties
	}
	c.duties = &duties{
		entries:   map[*ir.Function]bool{},
		neglected: map[*ir.Function][]*Seed{},
		roots:     map[*ir.Function][]*survey.Activation{},
		freeing:   map[*survey.Activation]bool{},
	}
	for _, a := range c.survey.Roots {
		if isCallableByUser(a) {
			c.duties.roots[a.Function] = append(c.duties.roots[a.Function], a)
		}
	}
	for _, k := range c.classes {
		// Putting a class's uses in order is slow, so these cheap tests come first.
		mayBeNeglected := k.mayBeFetchedFirst() || k.mayBeSentAfter() || !k.may(survey.Exit)
		if c.addBlockEntries(k); mayBeNeglected && k.hasMappedBlocks() {
			for _, entry := range c.entries(k) {
				c.duties.add(entry, k.ordered(), c.mappedSeed(k))
			}
		}
	}
	return c.duties
}

func (d *duties) add(entry *survey.Activation, o *order, seed *Seed) {
	does := o.actions(entry)
	if seed.FetchFirst != nil && does&survey.HostRead != 0 || seed.SendAfter != nil && does&survey.HostWrite != 0 {
		d.entries[entry.Function] = true
	}
	// The function that names the storage may lie too deep for the entry's budget, or behind a virtual call.
	neglect := func(s *sighting) {
		if d.entries[s.function()] = true; !slices.Contains(d.neglected[s.function()], seed) {
			d.neglected[s.function()] = append(d.neglected[s.function()], seed)
		}
	}
	if does&survey.Free != 0 && !o.class.may(survey.Exit) {
		for _, u := range o.class.evidence(survey.Free) {
			d.entries[sightAlone(u).function()] = true
		}
	}
	if seed.FetchFirst != nil && does&survey.Fetch == 0 {
		for _, read := range o.readsAsFound(entry, host) {
			neglect(read)
		}
	}
	if seed.SendAfter != nil && does&(survey.Send|survey.DeviceWrite) == 0 {
		for _, write := range o.run(entry, state{mapped: true}).hostWrites {
			neglect(write)
		}
	}
}

// TouchesDeviceData reports whether f, or a function that it calls, uses a class that a device uses.
func (c *Census) TouchesDeviceData(f *ir.Function) bool {
	if c.touching == nil {
		c.touching = map[*ir.Function]bool{}
		for _, a := range c.survey.Activations {
			c.touching[a.Function] = c.touching[a.Function] || slices.ContainsFunc(a.Steps, func(s survey.Step) bool {
				if s.Use == nil {
					return c.touching[s.Callee.Function]
				}
				return c.classOf(s.Use.Place).may(survey.DeviceRead | survey.DeviceWrite | survey.Enter | survey.Direct)
			})
		}
	}
	return c.touching[f]
}

// Sharers returns the functions that name some storage on a device which one of the given functions names too.
func (c *Census) Sharers(functions []*ir.Function) (sharers []*ir.Function) {
	given, found := map[*ir.Function]bool{}, map[*ir.Function]bool{}
	for _, f := range functions {
		given[f] = true
	}
	for _, k := range c.classes {
		if k.name == nil || k.indirect || !k.may(survey.DeviceRead|survey.DeviceWrite) {
			continue
		}
		namers := k.namers()
		if !slices.ContainsFunc(namers, func(f *ir.Function) bool { return given[f] }) {
			continue
		}
		for _, f := range namers {
			if !found[f] {
				found[f], sharers = true, append(sharers, f)
			}
		}
	}
	return sharers
}

// namers returns the functions that name the class for one of its uses. A helper that gets it as an argument does not count.
func (k *class) namers() (namers []*ir.Function) {
	seen := map[*survey.Activation]bool{}
	var visit func(*survey.Activation, *place.Place)
	visit = func(a *survey.Activation, p *place.Place) {
		if seen[a] {
			return
		}
		if seen[a] = true; !a.IsGiven(p) {
			namers = append(namers, a.Function)
			return
		}
		for _, call := range a.Callers {
			visit(call.In, p)
		}
	}
	for _, u := range k.uses {
		visit(u.In, u.Place)
	}
	return namers
}
