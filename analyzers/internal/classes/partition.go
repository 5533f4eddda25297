package classes

import "omplint/analyzers/internal/classes/place"

// partition groups the places that may be the same storage. If two are, so are their members, and
// what their pointers lead to.
type partition struct {
	places []*place.Place
	leader []int32
	// parts lists, for a leader, one place for each name that is made from its group's.
	parts [][]*place.Place
}

func newPartition(places []*place.Place) *partition {
	p := &partition{places: places, leader: make([]int32, len(places)), parts: make([][]*place.Place, len(places))}
	for i, each := range places {
		if p.leader[i] = int32(i); each.Parent != nil {
			p.parts[each.Parent.Number] = append(p.parts[each.Parent.Number], each)
		}
	}
	return p
}

// find returns the number of the leader of a place's group.
func (p *partition) find(of *place.Place) int32 {
	i := int32(of.Number)
	for p.leader[i] != i {
		p.leader[i] = p.leader[p.leader[i]]
		i = p.leader[i]
	}
	return i
}

func (p *partition) unite(a, b *place.Place) {
	for work := [][2]*place.Place{{a, b}}; len(work) > 0; {
		pair := work[len(work)-1]
		work = work[:len(work)-1]
		i, j := p.find(pair[0]), p.find(pair[1])
		if i == j {
			continue
		}
		i, j = min(i, j), max(i, j)
		p.leader[j] = i
		for _, part := range p.parts[j] {
			if same := p.partOf(i, part.Kind, part.Name); same != nil {
				work = append(work, [2]*place.Place{same, part})
			} else {
				p.parts[i] = append(p.parts[i], part)
			}
		}
		p.parts[j] = nil
	}
}

// partOf returns a place whose name is made from that of a leader's group in some way, or nil.
func (p *partition) partOf(leader int32, kind place.Kind, name string) *place.Place {
	for _, part := range p.parts[leader] {
		if part.Kind == kind && part.Name == name {
			return part
		}
	}
	return nil
}

// spread marks the group of a place, and all that is reached through it.
func (p *partition) spread(from *place.Place, marks []bool) {
	if i := p.find(from); !marks[i] {
		marks[i] = true
		p.spreadBelow(from, marks)
	}
}

// spreadBelow marks all that is reached through a place.
func (p *partition) spreadBelow(from *place.Place, marks []bool) {
	for _, part := range p.parts[p.find(from)] {
		if part.Kind != place.DeviceAddress {
			p.spread(part, marks)
		}
	}
}
