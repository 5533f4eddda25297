package link

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
)

// Table numbers the names in each unit once, however many programs link it. Its zero value is ready.
type Table struct {
	numbers map[ir.ID]symbol
	known   map[*Summary]*numbered
}

// A symbol stands for a name, which may be hundreds of bytes long.
type symbol int32

// numbered holds a summary's Defines and Needs as symbols.
type numbered struct{ defines, needs []symbol }

// An object is a unit in one call of Partition.
type object struct {
	*Summary
	*numbered
	number int
}

func (o *object) placeOf(id symbol) ir.Span { return o.Defines[slices.Index(o.defines, id)].Place }

func (t *Table) objectsOf(summaries []*Summary, firstNumber int) (objects []*object) {
	if t.known == nil {
		t.numbers, t.known = map[ir.ID]symbol{}, map[*Summary]*numbered{}
	}
	for i, s := range summaries {
		if t.known[s] == nil {
			t.known[s] = t.number(s)
		}
		objects = append(objects, &object{s, t.known[s], firstNumber + i})
	}
	slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Compare(a.Path, b.Path) })
	return objects
}

func (t *Table) number(s *Summary) *numbered {
	symbolOf := func(id ir.ID) symbol {
		number, known := t.numbers[id]
		if !known {
			number = symbol(len(t.numbers))
			t.numbers[id] = number
		}
		return number
	}
	n := &numbered{}
	for _, d := range s.Defines {
		n.defines = append(n.defines, symbolOf(d.ID))
	}
	for _, id := range s.Needs {
		n.needs = append(n.needs, symbolOf(id))
	}
	return n
}

// An index finds the objects without a main that define or need a symbol, or include a header.
type index struct {
	objects           []*object
	definers, clients map[symbol][]*object
	includers         map[string][]*object
	spares            *index
}

func newIndex(objects []*object) *index {
	x := &index{objects: objects, definers: map[symbol][]*object{}, clients: map[symbol][]*object{}}
	for _, o := range objects {
		if o.HasMain {
			continue
		}
		for _, id := range o.defines {
			x.definers[id] = append(x.definers[id], o)
		}
		for _, id := range o.needs {
			x.clients[id] = append(x.clients[id], o)
		}
	}
	return x
}

func (x *index) includersOf(header string) []*object {
	if x.includers == nil {
		x.includers = map[string][]*object{}
		for _, o := range x.objects {
			if o.HasMain {
				continue
			}
			for _, included := range o.Headers {
				x.includers[included] = append(x.includers[included], o)
			}
		}
	}
	return x.includers[header]
}
