package link

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
)

// Partition returns, as indices into summaries, one program for each unit that defines main, with
// the units that its unresolved names lead to, and then the libraries that the other units form.
// Every unit is in at least one program, and no program defines a name twice. The programs do not
// depend on the order of units that have different paths.
//
// A spare joins a program only to define what no other unit does. Its index follows those of summaries.
func Partition(summaries []Summary, spares ...Summary) [][]int {
	symbols := newIndex(summaries, 0)
	symbols.spares = newIndex(spares, len(summaries))
	var programs [][]int
	placed := map[*object]bool{}
	finish := func(g *group) {
		var members []int
		for _, o := range g.members {
			placed[o] = true
			members = append(members, o.number)
		}
		programs = append(programs, members)
	}
	for _, o := range symbols.objects {
		if o.HasMain {
			finish(newGroup(symbols, o))
		}
	}
	hasMain := len(programs) > 0
	for _, o := range symbols.objects {
		if !placed[o] {
			g := newGroup(symbols, o)
			// Beside a main, what is left over is no library.
			if g.addClients(placed); !hasMain {
				g.completeLibrary(placed)
			}
			finish(g)
		}
	}
	return programs
}

type object struct {
	Summary
	number int
}

func (o *object) placeOf(id ir.ID) ir.Span {
	return o.Defines[slices.IndexFunc(o.Defines, func(d Definition) bool { return d.ID == id })].Place
}

// An index finds the objects without a main that define or need a name, or include a header.
type index struct {
	objects           []*object
	definers, clients map[ir.ID][]*object
	includers         map[string][]*object
	spares            *index
}

func newIndex(summaries []Summary, firstNumber int) *index {
	x := &index{definers: map[ir.ID][]*object{}, clients: map[ir.ID][]*object{}, includers: map[string][]*object{}}
	for i, s := range summaries {
		x.objects = append(x.objects, &object{s, firstNumber + i})
	}
	slices.SortStableFunc(x.objects, func(a, b *object) int { return cmp.Compare(a.Path, b.Path) })
	for _, o := range x.objects {
		if o.HasMain {
			continue
		}
		for _, d := range o.Defines {
			x.definers[d.ID] = append(x.definers[d.ID], o)
		}
		for _, header := range o.Headers {
			x.includers[header] = append(x.includers[header], o)
		}
		for _, id := range o.Needs {
			x.clients[id] = append(x.clients[id], o)
		}
	}
	return x
}
