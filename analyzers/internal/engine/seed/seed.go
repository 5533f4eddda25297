// Package seed gives the storage that an entry gets from its caller the state that its class has.
//
// When an entry loads a pointer from an object that it did not make, the chain of members names the
// pointer (names.go), and the census says how the program treats such storage. For example, if the
// only code that allocates grid::cells also enters it, then in
//
//	double first(struct grid *g) { return g->cells[0]; }
//
// the block starts with an entry in the device's table, and perhaps with a stale host copy.
//
// A seed belongs to an object's identity: it is decided at the first load, for all paths of the entry.
package seed

import (
	"slices"

	"omplint/analyzers/internal/classes"
	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Seeds holds the seeds of one entry. A nil Seeds seeds nothing.
type Seeds struct {
	census   *classes.Census
	platform *device.Platform
	names    names
	// outermost says that the library's user calls the entry, so that no other code keeps the copies
	// in step for it. Of any other entry that holds only for the seeds in neglected.
	outermost bool
	neglected []*classes.Seed
	// underMain says that there is no caller, so that seeds only make up for what the paths lose.
	underMain bool

	found  map[*memory.Object]*provenance
	rivals map[rivalKey]*memory.Object
	// seeded lists the objects that began with a device's copy.
	seeded []*memory.Object
	// fetched and sent list the objects that any path has copied.
	fetched, sent []*memory.Object
}

// provenance is how the entry got hold of an object.
type provenance struct {
	// name is that of the pointer to it. It and seed may be nil.
	name *place.Place
	seed *classes.Seed
	// holder has the pointer to it. It is nil for an argument.
	holder *memory.Object
	// direct says that a fixed chain of members leads to it from an argument or a global, so that
	// the entry has no other object for the same storage.
	direct bool
	// returned says that it is a member of what a call out of sight returned, which is taken to be no
	// object that the entry reaches directly.
	returned bool
	// recovered says that a path has lost sight of it, and gone by its class since.
	recovered bool
}

// New returns the seeds of an entry.
func New(census *classes.Census, platform *device.Platform, entry *ir.Function, outermost bool) *Seeds {
	if census == nil || platform.Unified || platform.ManagedHeap {
		return nil
	}
	platform.ForgetSeeds()
	return &Seeds{
		census: census, platform: platform, names: newNames(census.Places()), outermost: outermost, neglected: census.Neglected(entry),
		underMain: entry.Role == ir.Main, found: map[*memory.Object]*provenance{}, rivals: map[rivalKey]*memory.Object{},
	}
}

// Argument notes a pointer that the caller passes. An array of numbers may be present on the device or absent.
func (e *Seeds) Argument(pointer sym.Value, t *ir.Type) {
	if e == nil || e.underMain || !t.IsPointer() {
		return
	}
	o := e.platform.Heap.At(pointer.Base())
	if e.found[o] = (&provenance{direct: true}); holdsNumbers(t) && !t.Reference {
		e.seedWithCopy(o, device.Seed{Presumed: true})
	}
}

func holdsNumbers(pointer *ir.Type) bool {
	return pointer != nil && (!pointer.Elem.MayHoldPointers() || pointer.Elem.Kind == ir.Void)
}

func (e *Seeds) seedWithCopy(o *memory.Object, seed device.Seed) {
	e.platform.SetSeed(o, seed)
	e.seeded = append(e.seeded, o)
}

// Loaded seeds what a pointer of type t, which may be nil, leads to. It was just loaded from an
// offset of a holder. The result takes its place.
func (e *Seeds) Loaded(s *memory.State, holder *memory.Object, offset, pointer sym.Value, t *ir.Type) sym.Value {
	if e == nil {
		return pointer
	}
	o, _ := s.Resolve(pointer)
	if o == nil || o.Atom.Kind != sym.Symbol && o.Atom.Kind != sym.Choice {
		return pointer
	}
	name := e.names.pointerAt(holder, offset)
	var seed *classes.Seed
	if name != nil {
		seed = e.census.SeedOf(name)
		e.names.notePointee(o, name)
	}
	if seed != nil && seed.Presence == classes.AlwaysMapped && e.recover(s, o, seed) {
		return pointer
	}
	if seed != nil && seed.Presence == classes.DeviceAddress && o.HasUnknownOrigin() {
		return e.deviceAddress(s, holder, offset, seed, pointer)
	}
	if o.Atom.Kind == sym.Choice {
		return pointer
	}
	if !o.HasUnknownOrigin() || pointer != o.Address() {
		if e.found[o] == nil && seed != nil && o.Class != event.UnknownOrigin {
			e.found[o] = &provenance{seed: seed, direct: true}
		}
		return pointer
	}
	if first := e.found[o]; first != nil && !e.underMain && areRivals(first.name, name) {
		o = e.rival(o, name)
	}
	if e.found[o] == nil {
		e.firstLoaded(s, o, holder.Host(), offset, seed, t)
		e.found[o].name = name
	}
	return o.Address()
}

// areRivals reports whether two names, which may be nil, take one object for records of different
// types, as the arms of a switch on its tag do.
func areRivals(a, b *place.Place) bool {
	return a != nil && b != nil && a.Kind == place.Member && b.Kind == place.Member && a != b
}

type rivalKey struct {
	first *memory.Object
	name  *place.Place
}

// rival returns the object that stands in place of another under a rival name.
func (e *Seeds) rival(first *memory.Object, name *place.Place) *memory.Object {
	key := rivalKey{first, name}
	if e.rivals[key] == nil {
		e.rivals[key] = e.platform.Heap.NewUnknownLike(first)
		e.names.notePointee(e.rivals[key], name)
	}
	return e.rivals[key]
}

// deviceAddress returns the device's address of what the sibling of a pointer leads to. Failing that
// the pointer is still known to lead to a device.
func (e *Seeds) deviceAddress(s *memory.State, holder *memory.Object, offset sym.Value, seed *classes.Seed, pointer sym.Value) sym.Value {
	if seed.Host != nil && !holder.IsCopy() {
		offset = offset.Plus(seed.Sibling)
		host := s.ReadPointer(holder, offset)
		if o, _ := s.Resolve(host); o != nil && !e.recover(s, o, seed.Host) && host == o.Address() && e.found[o] == nil && o.HasUnknownOrigin() {
			e.firstLoaded(s, o, holder.Host(), offset, seed.Host, nil)
		}
		if translated := e.platform.On(s).Translate(host, nil); translated != host {
			return translated
		}
	}
	if o, _ := s.Resolve(pointer); e.found[o] == nil && !slices.ContainsFunc(s.Aliases(o), func(alias *memory.Object) bool { return !device.IsOnDevice(alias) }) {
		e.found[o] = &provenance{seed: seed, recovered: true}
		e.platform.SetSeed(o, device.Seed{Kind: memory.DeviceOnly})
	}
	return pointer
}

func (e *Seeds) firstLoaded(s *memory.State, o, holder *memory.Object, offset sym.Value, seed *classes.Seed, t *ir.Type) {
	outer := e.found[holder]
	f := &provenance{seed: seed, holder: holder}
	f.direct = offset.IsConst() && o.Atom.Flags == 0 && (holder.Global != nil || outer != nil && outer.direct) && !s.HasUnknownBytes(holder, offset)
	f.returned = offset.IsConst() && o.Atom.Flags == 0 && outer == nil && holder.HasUnknownOrigin() && s.WhyUnknown(holder).Reason == event.NoBody
	if e.found[o] = f; seed == nil || s.HasOwn(o) || len(s.Aliases(o)) > 0 {
		return
	}
	if e.underMain && !e.census.KeepsMapped(seed.Site.Directive) && seed.Presence != classes.DeviceMemory && seed.Presence != classes.HostMemory {
		return
	}
	switch seed.Presence {
	case classes.AlwaysMapped:
		e.seedWithCopy(o, device.Seed{Site: seed.Site, Mapped: true, Uncounted: seed.EnteredAgain || e.underMain, NewerOnDevice: seed.FetchFirst != nil && f.direct && e.answersFor(seed)})
	case classes.NeverMapped:
		e.platform.SetSeed(o, device.Seed{})
	case classes.DeviceMemory, classes.HostMemory:
		e.platform.SetSeed(o, blockSeed(seed, f.direct))
	case classes.Undecided:
		if !holdsNumbers(t) {
			return
		}
		e.seedWithCopy(o, device.Seed{Presumed: true})
	case classes.DeviceAddress:
	}
	for held := o; e.found[held] != nil && e.found[held].holder != nil; held = e.found[held].holder {
		e.platform.Heap.NoteHolder(held, e.found[held].holder)
	}
}

// blockSeed returns the state of storage that calls manage. Its life is followed if no other object stands for it.
func blockSeed(seed *classes.Seed, isOnlyObject bool) device.Seed {
	initial := device.Seed{Kind: memory.DeviceOnly}
	if seed.Presence == classes.HostMemory {
		initial = device.Seed{Kind: memory.KindOf(seed.Memory), Pageable: seed.Memory == model.HeapMemory}
	}
	if isOnlyObject {
		initial.API = seed.API
	}
	return initial
}

// answersFor reports whether the entry must keep the copies of a class in step itself.
func (e *Seeds) answersFor(seed *classes.Seed) bool {
	return e.outermost || slices.Contains(e.neglected, seed)
}

// HandOver notes that code which is not followed, and which may copy data, gets a pointer.
func (e *Seeds) HandOver(s *memory.State, pointer sym.Value) {
	if e == nil || e.underMain {
		return
	}
	for _, o := range s.Targets(pointer, nil) {
		if tables := e.platform.On(s); o.IsLasting() && !tables.Usage(o).HandedOver {
			tables.Update(o, func(u *device.Usage) { u.HandedOver = true })
		}
	}
}

// WasHandedOver reports whether such code has got, on a path, an object or any that leads to it.
func (e *Seeds) WasHandedOver(s *memory.State, o *memory.Object) bool {
	for ; !e.platform.On(s).Usage(o).HandedOver; o = e.found[o].holder {
		if e.found[o] == nil || e.found[o].holder == nil {
			return o.Global != nil && s.IsExposed(o)
		}
	}
	return true
}

// Owns reports whether the entry alone answers for unmapping a seeded object that it frees. A view
// has the same code as its owner, and a flag that is out of sight says which of the two it is.
func (e *Seeds) Owns(s *memory.State, o *memory.Object) bool {
	seed := e.found[o].seed
	return !e.underMain && !e.found[o].recovered && !e.WasHandedOver(s, o) && !seed.SharesWith(seed) && !seed.IsGeneric()
}

// Basis returns what a fault of an object rests on, or nil if its class had no say.
func (e *Seeds) Basis(o *memory.Object) *event.Basis {
	if e == nil || e.found[o] == nil || !o.Seeded && !e.found[o].recovered {
		return nil
	}
	return e.found[o].seed.Basis
}
