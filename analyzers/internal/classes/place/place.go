// Package place names storage without regard to paths, so that a name means the same in every function.
//
// A member is named by its type, whichever object holds it: "matrix.value". A wrapper, which is a
// record of which the program keeps several instances apart, is the exception. Its members extend
// the name of the instance: "field.density.data". What a pointer leads to is the Pointee of the
// pointer's place. There are only so many names, since their length is bounded.
package place

import (
	"strings"

	"omplint/internal/ir"
)

// Place is a name for some storage.
type Place struct {
	// Number counts the places of a table from 0.
	Number int
	Kind   Kind
	// Parent is set for a Field, a Part, a Pointee and a DeviceAddress.
	Parent *Place
	// Name is that of the member or the variable.
	Name string
	// Type is nil unless it is a member or a variable.
	Type *ir.Type
	// Owner is the record that has a Member or a Field at Offset, or that AnyInstance stands for.
	Owner  *ir.Record
	Offset int64
	Global *ir.Global

	depth int
	alone [1]*Place
	// pointee caches Table.Pointee.
	pointee *Place
}

// Alone returns a list of just this place, with no allocation.
func (p *Place) Alone() []*Place { return p.alone[:] }

// Kind says how a place is named.
type Kind uint8

// The kinds.
const (
	// Unknown is whatever code out of sight supplies, and the storage that is not worth a name.
	Unknown Kind = iota
	Member       // of any object of the type Owner
	Field        // of the wrapper Parent
	Part         // of the plain record Parent, from which only its size tells it
	Global
	Local
	Block         // what one allocation in the text yields
	Given         // what the caller of an entry passes for one parameter
	AnyInstance   // a wrapper of which it is not known which one it is
	Pointee       // what the pointers in Parent lead to
	DeviceAddress // Parent's copy on a device
)

// FirstWord names the Field in which a model keeps the pointer of a library's container.
const FirstWord = "[]"

// maxDepth bounds the names that a linked structure of wrappers would make.
const maxDepth = 8

// Table holds the places of one program.
type Table struct {
	*Records
	// All lists the places by their numbers. The first is the one Unknown place.
	All   []*Place
	known map[key]*Place
}

type key struct {
	kind   Kind
	parent *Place
	id     ir.ID
	name   string
}

// NewTable returns a table that has only the unknown place.
func NewTable(records *Records) *Table {
	t := &Table{Records: records, known: map[key]*Place{}}
	t.New(Place{Kind: Unknown})
	return t
}

// Unknown returns the unknown place.
func (t *Table) Unknown() *Place { return t.All[0] }

// New returns a place that is unlike every other.
func (t *Table) New(p Place) *Place {
	p.Number, p.alone[0] = len(t.All), &p
	t.All = append(t.All, &p)
	return &p
}

func (t *Table) intern(id ir.ID, p Place) *Place {
	if p.Parent != nil {
		if p.depth = p.Parent.depth + 1; p.Parent.Kind == Unknown || p.depth > maxDepth {
			return t.Unknown()
		}
	}
	k := key{p.Kind, p.Parent, id, p.Name}
	found := t.known[k]
	if found == nil {
		found = t.New(p)
		t.known[k] = found
	}
	return found
}

// Global returns the place of a global.
func (t *Table) Global(g *ir.Global) *Place {
	return t.intern(g.ID, Place{Kind: Global, Name: g.Name, Type: g.Type, Global: g})
}

// Pointee returns the place that the pointers in another lead to.
func (t *Table) Pointee(holder *Place) *Place {
	if holder.pointee == nil {
		holder.pointee = t.intern("", Place{Kind: Pointee, Parent: holder})
	}
	return holder.pointee
}

// DeviceAddress returns the place of a device's copy.
func (t *Table) DeviceAddress(host *Place) *Place {
	if host.Kind == DeviceAddress {
		return host
	}
	return t.intern("", Place{Kind: DeviceAddress, Parent: host})
}

// AnyInstance returns the place that stands for all wrappers of a type.
func (t *Table) AnyInstance(wrapper *ir.Record) *Place {
	return t.intern(wrapper.ID, Place{Kind: AnyInstance, Owner: wrapper})
}

// Member returns the place of a member of the object in a place, which is nil if it has no name.
// A number has the place of the whole.
func (t *Table) Member(whole *Place, owner *ir.Record, f ir.Field) *Place {
	member := Place{Kind: Field, Parent: whole, Name: f.Name, Type: f.Type, Owner: owner, Offset: f.Offset}
	switch {
	case f.Type.IsNumber() || t.isPlain(owner) && (whole == nil || len(owner.Fields) == 1):
		return whole
	case t.isPlain(owner):
		member.Kind = Part
	case !t.IsWrapper(owner):
		member.Kind, member.Parent = Member, nil
		return t.intern(owner.ID, member)
	case whole == nil || whole.Kind == Unknown || whole.Kind == Given:
		member.Parent = t.AnyInstance(owner)
	}
	return t.intern("", member)
}

// Number returns the place of a member that is a number, in any object of a record whose parts have names.
func (t *Table) Number(owner *ir.Record, f ir.Field) *Place {
	return t.intern(owner.ID, Place{Kind: Member, Name: f.Name, Type: f.Type, Owner: owner, Offset: f.Offset})
}

// Word returns the place in which a model keeps the pointer of a library's container.
func (t *Table) Word(container *Place, owner *ir.Record) *Place {
	return t.Member(container, owner, ir.Field{Name: FirstWord, Type: anyPointer})
}

var anyPointer = &ir.Type{Kind: ir.Pointer, Elem: &ir.Type{Kind: ir.Void}}

// IsNumber reports whether Table.Number made the place.
func (p *Place) IsNumber() bool { return p.Kind == Member && p.Type.IsNumber() }

// Root returns the place from whose name p's is made.
func (p *Place) Root() *Place {
	for p.Parent != nil {
		p = p.Parent
	}
	return p
}

// Extends reports whether p's name is another's, or is made from it.
func (p *Place) Extends(other *Place) bool {
	for p != nil && p != other {
		p = p.Parent
	}
	return p != nil
}

// String spells the place as a program would: "matrix::value", "field::density.data".
func (p *Place) String() string {
	switch p.Kind {
	case Member:
		return p.ownerName() + "::" + p.Name
	case AnyInstance:
		return p.ownerName()
	case Field:
		if p.Parent.Kind == AnyInstance {
			return p.ownerName() + "::" + p.Name
		} else if p.Name != FirstWord {
			return p.Parent.String() + "." + p.Name
		}
		return p.Parent.String()
	case Part:
		return p.Name
	case Pointee, DeviceAddress:
		return p.Parent.String()
	default:
		return p.Name
	}
}

// ownerName leaves out the namespaces.
func (p *Place) ownerName() string { return p.Owner.Name[strings.LastIndex(p.Owner.Name, ":")+1:] }
