// Package classes sorts a whole program's storage into classes, and knows who allocates, maps,
// copies, reads, writes and frees each, with no regard to paths and no need of a main.
//
//	struct grid *grid_new(int n)     { ... g->cells = calloc(n, 8); enter data g->cells[:n] ... }
//	void grid_delete(struct grid *g) { free(g->cells); }
//
// Here the block and the pointee of grid::cells are one class, which is entered and freed and never
// exited. That is one of its Contradictions. A class also gives the engine a Seed, which says in what
// state a function with no caller in sight finds such storage.
//
// Package place names the storage, and package survey notes the uses. A store of a pointer unites
// two places, unless it is into a hub: a place that takes the pointers of several others, such as a
// table or a view. What is done through a hub may rule out a fault in each of them, but never proves one.
package classes

import (
	"context"
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
)

// Census is the classes of one program. It is not safe for concurrent use.
type Census struct {
	program *ir.Program
	flow    *flow.Program
	survey  *survey.Survey
	same    *partition
	// classes holds those that have a use, in the order of their first, and byLeader finds them.
	classes  []*class
	byLeader []*class
	// instances lists the wrappers of each type.
	instances           map[ir.ID][]*place.Place
	seeds, genericSeeds map[*place.Place]*Seed
	// stored lists what is put in the places of each leader.
	stored map[int32][]*place.Place
	duties *duties
	// keeping, touching and objectSeeds cache keepingOf, TouchesDeviceData and SeedOfObject.
	touching    map[*ir.Function]bool
	keeping     map[*ir.Directive]keeping
	objectSeeds map[ir.ID]*Seed
}

// hubSources is how many places' pointers make a place a hub.
const hubSources = 3

// Take makes the census of a program. It stops early if ctx is cancelled.
func Take(ctx context.Context, program *ir.Program, described *flow.Program) *Census {
	c := &Census{
		program: program, flow: described, instances: map[ir.ID][]*place.Place{},
		seeds: map[*place.Place]*Seed{}, genericSeeds: map[*place.Place]*Seed{}, objectSeeds: map[ir.ID]*Seed{},
	}
	c.survey = survey.Take(ctx, program, described)
	places := c.survey.Places
	for _, store := range c.survey.Stores {
		places.Pointee(store.Holder)
	}
	for _, p := range slices.Clone(places.All) {
		if p.Kind == place.Field {
			places.AnyInstance(p.Owner)
			c.instances[p.Owner.ID] = append(c.instances[p.Owner.ID], p.Parent)
		}
	}
	c.same = newPartition(places.All)
	marks := c.followStores()
	c.gather(marks)
	c.noteHubActions()
	return c
}

// marks holds, by the leader of each class, what makes it less than fully known.
type marks struct{ open, escaped, indirect []bool }

// followStores unites the places that stores make the same.
func (c *Census) followStores() marks {
	places, unknown := c.survey.Places, c.survey.Places.Unknown()
	hubs := c.findHubs()
	for _, p := range places.All {
		if p.Kind == place.Part {
			c.same.unite(p, p.Parent)
		}
	}
	for _, store := range c.survey.Stores {
		if pointee := places.Pointee(store.Holder); pointee != unknown && store.Target != unknown && !hubs[store.Holder] {
			c.same.unite(pointee, store.Target)
		}
	}
	n := len(places.All)
	m := marks{make([]bool, n), make([]bool, n), make([]bool, n)}
	for _, store := range c.survey.Stores {
		switch pointee := places.Pointee(store.Holder); {
		case pointee == unknown:
			c.same.spread(store.Target, m.escaped)
		case store.Target == unknown:
			c.same.spread(pointee, m.open)
		case hubs[store.Holder]:
			c.same.spread(pointee, m.indirect)
		}
	}
	c.markPlaces(m)
	c.eachUse(func(u *survey.Use) {
		if u.Action&(survey.Escape|survey.HandOut) != 0 {
			c.same.spread(u.Place, m.escaped)
		} else if u.Action&survey.ByHand != 0 {
			// The pointers in it go where it goes.
			c.same.spreadBelow(u.Place, m.escaped)
		}
	})
	return m
}

func (c *Census) findHubs() map[*place.Place]bool {
	sources, hubs := map[*place.Place][]*place.Place{}, map[*place.Place]bool{}
	for _, store := range c.survey.Stores {
		if !isOwned(store.Target) || hubs[store.Holder] || slices.Contains(sources[store.Holder], store.Target) {
			continue
		}
		sources[store.Holder] = append(sources[store.Holder], store.Target)
		hubs[store.Holder] = len(sources[store.Holder]) >= hubSources
	}
	return hubs
}

// isOwned reports whether a place is a variable's or a member's own, and not a block on its way to one.
func isOwned(p *place.Place) bool {
	switch root := p.Root(); root.Kind {
	case place.Member, place.Global, place.AnyInstance:
		return true
	case place.Local:
		return !root.Type.IsPointer()
	default:
		return false
	}
}

func (c *Census) markPlaces(m marks) {
	places := c.survey.Places.All
	concrete := make([]bool, len(places))
	for _, p := range places {
		switch p.Kind {
		case place.Given:
			c.same.spread(p, m.open)
		case place.AnyInstance:
			c.same.spread(p, m.indirect)
		case place.Member, place.Field, place.Global, place.Local, place.Block:
			concrete[c.same.find(p)] = true
		default:
		}
		if p.Kind == place.Member && c.mayBeCopiedUnseen(p) {
			c.same.spread(p, m.escaped)
		}
	}
	for _, p := range places {
		// A pointer to a wrapper that comes from nowhere may lead to any.
		if p.Kind == place.Field && p.Parent.Kind == place.Pointee {
			if i := c.same.find(p.Parent); !concrete[i] || m.open[i] {
				c.same.spread(p.Parent, m.indirect)
			}
		}
	}
}

// mayBeCopiedUnseen reports whether a member may be copied with its object, in a way that gives it no use.
func (c *Census) mayBeCopiedUnseen(member *place.Place) bool {
	switch id := member.Owner.ID; {
	case c.survey.Handed[id]:
		return true
	case member.IsNumber():
		return c.survey.CopiesBytes
	default:
		return c.survey.Whole[id] && !member.Type.IsPointer() && member.Type.Record == nil
	}
}

func (c *Census) eachUse(visit func(*survey.Use)) {
	for _, a := range c.survey.Activations {
		for _, step := range a.Steps {
			if step.Use != nil {
				visit(step.Use)
			}
		}
	}
}

// classOf returns the class of a place, or nil if nothing uses it.
func (c *Census) classOf(p *place.Place) *class { return c.byLeader[c.same.find(p)] }

func (c *Census) gather(m marks) {
	places := c.survey.Places.All
	c.byLeader = make([]*class, len(places))
	need := func(p *place.Place) *class {
		i := c.same.find(p)
		if c.byLeader[i] == nil {
			k := &class{open: m.open[i], indirect: m.indirect[i]}
			if m.escaped[i] {
				k.perhaps = survey.Escape
			}
			c.byLeader[i], c.classes = k, append(c.classes, k)
		}
		return c.byLeader[i]
	}
	c.eachUse(func(u *survey.Use) { need(u.Place).add(u) })
	for _, p := range places {
		if p.Kind == place.DeviceAddress {
			copied, host := need(p), need(p.Parent)
			copied.indirect = copied.indirect || copied.host != nil && copied.host != host || copied.done&survey.Allocate != 0 || host == copied
			copied.host = host
		}
	}
	for _, p := range places {
		if k := c.classOf(p); k != nil {
			k.include(p)
		}
	}
	for _, k := range c.classes {
		if k.host != nil && !k.indirect {
			k.moveUsesToHost()
		}
	}
}

// noteHubActions tells each class what is done through the hubs that may lead to it.
func (c *Census) noteHubActions() {
	places, unknown := c.survey.Places, c.survey.Places.Unknown()
	coarse := newPartition(places.All)
	for _, store := range c.survey.Stores {
		if pointee := places.Pointee(store.Holder); pointee != unknown && store.Target != unknown {
			coarse.unite(pointee, store.Target)
		}
	}
	for _, p := range places.All {
		switch p.Kind {
		case place.Field:
			coarse.unite(p.Parent, places.AnyInstance(p.Owner))
		case place.Part:
			coarse.unite(p, p.Parent)
		}
	}
	through := make([]survey.Action, len(places.All))
	for _, p := range places.All {
		if k := c.classOf(p); k != nil && k.indirect {
			through[coarse.find(p)] |= k.done | k.perhaps
		}
	}
	for _, p := range places.All {
		if k := c.classOf(p); k != nil {
			if k.perhaps |= through[coarse.find(p)]; p.Kind == place.DeviceAddress {
				c.classOf(p.Parent).perhaps |= onDevice(through[coarse.find(p)])
			}
		}
	}
}
