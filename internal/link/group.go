package link

import (
	"slices"

	"omplint/internal/files"
	"omplint/internal/ir"
)

// A group is a program in the making.
type group struct {
	symbols *index
	members []*object
	joined  map[*object]bool
	paths   map[string]bool
	defined map[symbol]*ir.Span
	// wanted holds names to look for, and contested those that several objects or only spares define.
	wanted, contested []symbol
}

func newGroup(symbols *index, seed *object) *group {
	g := &group{symbols: symbols, joined: map[*object]bool{}, paths: map[string]bool{}, defined: map[symbol]*ir.Span{}}
	g.add(seed)
	g.resolve()
	return g
}

func (g *group) add(o *object) {
	g.members = append(g.members, o)
	g.joined[o], g.paths[o.Path] = true, true
	for i, id := range o.defines {
		g.defined[id] = &o.Defines[i].Place
	}
	g.wanted = append(g.wanted, o.needs...)
}

// admits reports whether o can join without a name being there twice. A file may, if its flags make
// it define other names, as when it is compiled once for each precision.
func (g *group) admits(o *object) bool {
	isAgain, hasOwn := g.paths[o.Path], false
	for i, d := range o.Defines {
		place, ok := g.defined[o.defines[i]]
		isOwn := d.Place.File == o.Path
		if ok && (*place != d.Place || isAgain && isOwn) {
			return false
		}
		hasOwn = hasOwn || isOwn
	}
	return !isAgain || hasOwn
}

// candidates returns the objects that could supply a name that is still missing.
func (g *group) candidates(id symbol) []*object {
	if _, ok := g.defined[id]; ok {
		return nil
	}
	definers := g.symbols.definers[id]
	if len(definers) == 0 {
		definers = g.symbols.spares.definers[id]
	}
	return slices.DeleteFunc(slices.Clone(definers), func(o *object) bool { return !g.admits(o) })
}

// resolve adds what the members need. Names with one definer go first, since they rule out rivals
// for the others. A name whose rivals cannot be told apart stays unresolved, and so unknown.
func (g *group) resolve() {
	for {
		for len(g.wanted) > 0 {
			id := g.wanted[0]
			g.wanted = g.wanted[1:]
			if rivals := g.candidates(id); len(rivals) == 1 && len(g.symbols.definers[id]) > 0 {
				g.add(rivals[0])
			} else if len(rivals) > 0 {
				g.contested = append(g.contested, id)
			}
		}
		if !g.settleOne() {
			return
		}
	}
}

func (g *group) settleOne() bool {
	for i, id := range g.contested {
		if winner := g.likeliest(id); winner != nil {
			g.contested = slices.Delete(g.contested, i, i+1)
			g.add(winner)
			return true
		}
	}
	return false
}

// likeliest picks the definer that lies nearest to a member and then, of several back ends, the
// one with directives or else the one in CUDA or HIP. It returns nil if that leaves different definitions.
func (g *group) likeliest(id symbol) *object {
	var best []*object
	bestRank := -1
	for _, o := range g.candidates(id) {
		rank := 3*g.nearness(o) + o.offloadRank()
		if rank > bestRank {
			best, bestRank = nil, rank
		}
		if rank == bestRank {
			best = append(best, o)
		}
	}
	if len(best) == 0 || slices.ContainsFunc(best[1:], func(o *object) bool { return o.placeOf(id) != best[0].placeOf(id) }) {
		return nil
	}
	return best[0]
}

// nearness is the most leading directories that o's path shares with a member's.
func (g *group) nearness(o *object) int {
	most := 0
	for _, member := range g.members {
		most = max(most, files.SharedDepth(o.Path, member.Path))
	}
	return most
}

// addClients grows a library by the objects, not yet placed, that use a name which only it defines.
func (g *group) addClients(placed map[*object]bool) {
	for i := 0; i < len(g.members); i++ {
		for _, id := range g.members[i].defines {
			if len(g.symbols.definers[id]) > 1 {
				continue
			}
			for _, client := range g.symbols.clients[id] {
				if !placed[client] && !g.joined[client] && g.admits(client) {
					g.add(client)
					g.resolve()
				}
			}
		}
	}
}

// completeLibrary adds the objects that work on the same types, since a getter need call nothing to
// use what a constructor made. A file that offloads and is kept out of one library by a rival still
// needs the rest of that library.
func (g *group) completeLibrary(placed map[*object]bool) {
	for sought := 0; sought < len(g.members); sought++ {
		if g.addKin(g.members[sought], placed) {
			g.addClients(placed)
		}
	}
	if slices.ContainsFunc(g.members, func(o *object) bool { return o.offloadRank() > 0 && !placed[o] }) {
		for sought := 0; sought < len(g.members); sought++ {
			g.addKin(g.members[sought], nil)
		}
	}
}

// addKin adds the objects, not yet placed, that share a header with a member. It reports whether there were any.
func (g *group) addKin(member *object, placed map[*object]bool) bool {
	before := len(g.members)
	for _, header := range member.Headers {
		for _, o := range g.symbols.includersOf(header) {
			if !placed[o] && !g.joined[o] && g.admits(o) {
				g.add(o)
				g.resolve()
			}
		}
	}
	return len(g.members) > before
}
