package seed

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// names gives the addresses that an entry computes the places that the census has for them.
type names struct {
	places *place.Table
	// records holds the members that begin at an address and are records, and pointers the one that is a pointer.
	records  map[sym.Value][]*place.Place
	pointers map[sym.Value]*place.Place
	// objects holds the place of what a named pointer leads to.
	objects map[*sym.Atom]*place.Place
}

func newNames(places *place.Table) names {
	return names{places, map[sym.Value][]*place.Place{}, map[sym.Value]*place.Place{}, map[*sym.Atom]*place.Place{}}
}

// Member notes that the code takes a member of the object at an address.
func (e *Seeds) Member(whole sym.Value, member *ir.Member) {
	if e == nil || member.Owner == nil || whole.Base() == nil || !member.Type.IsPointer() && member.Type.Record == nil {
		return
	}
	n, address := &e.names, whole.Plus(member.Offset)
	p := n.places.Member(e.wrapperAt(whole, member.Owner, member.Name), member.Owner, member.Field())
	switch {
	case p == nil || p.Kind == place.Unknown:
	case member.Type.IsPointer():
		n.pointers[address] = p
	case !slices.Contains(n.records[address], p) && p.Type != nil && p.Type.Record != nil:
		n.records[address] = append(n.records[address], p)
	}
}

// Word notes that a model takes the word in which the container at an address keeps its pointer.
func (e *Seeds) Word(container sym.Value, owner *ir.Record) {
	if e != nil && owner != nil && container.Base() != nil {
		e.names.pointers[container] = e.names.places.Word(e.wrapperAt(container, owner, place.FirstWord), owner)
	}
}

// wrapperAt returns the place of the object at an address that has a member, or nil.
func (e *Seeds) wrapperAt(address sym.Value, owner *ir.Record, member string) *place.Place {
	n := &e.names
	if !n.places.IsWrapper(owner) {
		return nil
	}
	for _, p := range slices.Backward(n.records[address]) {
		record := p.Type.Record
		if record.ID == owner.ID || slices.ContainsFunc(record.Fields, func(f ir.Field) bool { return f.Name == member }) {
			return p
		}
	}
	if o := e.platform.Heap.At(address.Base()); o.Global != nil && o.Type.Record != nil && o.Type.Record.ID == owner.ID {
		return n.places.Global(o.Global)
	}
	return n.objects[address.Base()]
}

// pointerAt returns the place of the pointer at an offset of an object, or nil.
func (n *names) pointerAt(o *memory.Object, offset sym.Value) *place.Place {
	o = o.Host()
	switch p := n.pointers[o.Address().Add(offset)]; {
	case p != nil:
		return p
	case o.Global != nil:
		return n.places.Global(o.Global)
	}
	return n.objects[o.Atom]
}

func (n *names) notePointee(o *memory.Object, pointer *place.Place) {
	if o = o.Host(); n.objects[o.Atom] == nil && !o.IsAutomatic() && o.Global == nil {
		n.objects[o.Atom] = n.places.Pointee(pointer)
	}
}
