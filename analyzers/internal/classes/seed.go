package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Seed is the state in which a function that has no caller in sight finds what a pointer leads to.
type Seed struct {
	Presence Presence
	// Basis is the evidence for the presence, and Site the directive that maps the storage.
	Basis *event.Basis
	Site  event.Site
	// Memory is the kind of HostMemory. API is the library whose blocks those or DeviceMemory are, or nil.
	Memory model.Memory
	API    *model.API
	// EnteredAgain says that other directives than that take references too.
	EnteredAgain bool
	// Sibling is the distance in bytes from a DeviceAddress to the pointer that holds the host's.
	// Host is the seed of that one, or nil if there is none.
	Sibling int64
	Host    *Seed
	// FetchFirst is set if a library's entry finds the device's copy newer, and SendAfter if it must
	// not leave the host's newer.
	FetchFirst, SendAfter *event.Basis

	// class is nil if the seed holds for a member of all wrappers of a type.
	class *class
}

// IsGeneric reports whether the seed holds for a member of all wrappers of a type.
func (s *Seed) IsGeneric() bool { return s.class == nil }

// IsApartFrom reports whether two seeds, which may be nil, are known to be of different storage.
func (s *Seed) IsApartFrom(other *Seed) bool {
	return s != nil && other != nil && s.class != nil && other.class != nil && s.class != other.class
}

// SharesWith reports whether two seeds, which may be nil, are of one class to which several members
// or globals lead, as an owner and its view do.
func (s *Seed) SharesWith(other *Seed) bool {
	return s != nil && other != nil && s.class != nil && s.class == other.class && len(s.class.names) > 1
}

// Presence says where storage is when an entry begins.
type Presence uint8

// The presences.
const (
	// Undecided is storage that kernels or updates use, and that may be present or absent.
	Undecided Presence = iota
	AlwaysMapped
	NeverMapped
	DeviceMemory
	DeviceAddress // of mapped storage
	HostMemory    // that calls copy or kernels are launched on
)

// Places returns the table in which to name the pointers whose seeds are wanted.
func (c *Census) Places() *place.Table { return c.survey.Places }

// SeedOf returns the seed of what the pointer in a place leads to, or nil if no device uses that.
func (c *Census) SeedOf(pointer *place.Place) *Seed {
	seed, known := c.seeds[pointer]
	if known {
		return seed
	}
	own := c.surveyed(pointer)
	if k := c.pointeeOf(own); k != nil && !k.indirect && (k.done&survey.Allocate != 0 || k.host != nil || pointer.Kind != place.Field) {
		seed = c.seedOfClass(k, own)
	} else if pointer.Kind == place.Field {
		seed = c.genericSeed(pointer)
	}
	if (seed == nil || seed.Presence == Undecided) && c.holdsDeviceAddresses(pointer) {
		seed = &Seed{Presence: DeviceAddress}
	}
	c.seeds[pointer] = seed
	return seed
}

// surveyed returns a place of the survey's that is the same storage as one that may be newer, or nil.
func (c *Census) surveyed(p *place.Place) *place.Place {
	if p.Number < len(c.same.places) {
		return p
	} else if p.Parent == nil {
		return nil
	}
	return c.part(c.surveyed(p.Parent), p.Kind, p.Name)
}

func (c *Census) part(of *place.Place, kind place.Kind, name string) *place.Place {
	if of == nil {
		return nil
	}
	return c.same.partOf(c.same.find(of), kind, name)
}

func (c *Census) pointeeOf(pointer *place.Place) *class {
	if pointee := c.part(pointer, place.Pointee, ""); pointee != nil {
		return c.classOf(pointee)
	}
	return nil
}

// genericSeed returns what holds for a field in all wrappers of the outermost type that has it.
func (c *Census) genericSeed(field *place.Place) *Seed {
	generic := c.generalised(field)
	seed, known := c.genericSeeds[generic]
	if !known {
		seed = c.seedOfAll(c.sameField(generic))
		c.genericSeeds[generic] = seed
	}
	return seed
}

func (c *Census) generalised(field *place.Place) *place.Place {
	var wrapper *place.Place
	if field.Parent.Kind == place.Field && field.Parent.Name != place.FirstWord {
		wrapper = c.generalised(field.Parent)
	}
	return c.Places().Member(wrapper, field.Owner, ir.Field{Name: field.Name, Offset: field.Offset, Type: field.Type})
}

// sameField returns the same member of each wrapper of the outermost type that holds a field.
func (c *Census) sameField(field *place.Place) (all []*place.Place) {
	wrappers := c.instances[field.Owner.ID]
	if field.Parent.Kind == place.Field && field.Parent.Name != place.FirstWord {
		wrappers = c.sameField(field.Parent)
	}
	seen := map[*place.Place]bool{}
	for _, wrapper := range wrappers {
		if p := c.part(wrapper, place.Field, field.Name); p != nil && !seen[p] {
			seen[p], all = true, append(all, p)
		}
	}
	return all
}

// seedOfAll returns what holds for all of some pointers, as far as the program gives them values.
func (c *Census) seedOfAll(pointers []*place.Place) (common *Seed) {
	for _, pointer := range pointers {
		k := c.pointeeOf(pointer)
		if k == nil || k.done&survey.Allocate == 0 && k.host == nil {
			continue
		}
		seed := c.seedOfClass(k, pointer)
		if k.isAlwaysMapped() && c.IsAllocators(k.find(survey.Enter, 0)[0].Site.Directive) && !c.holdsDeviceAddresses(pointer) {
			// It may be a view, but all that such a container has allocated was mapped by its allocator.
			seed = c.mappedSeed(k)
		}
		switch {
		case seed == nil || seed.Presence == Undecided || seed.Presence == NeverMapped:
			return nil
		case common == nil:
			common = seed
		case seed.Presence != common.Presence || seed.Sibling != common.Sibling || seed.Memory != common.Memory:
			return nil
		}
	}
	return common.anonymous()
}

// anonymous returns what a seed, which may be nil, says of any class that is like its own.
func (s *Seed) anonymous() *Seed {
	if s == nil {
		return nil
	}
	like := &Seed{Presence: s.Presence, Memory: s.Memory, API: s.API, Site: s.Site, EnteredAgain: s.EnteredAgain, Sibling: s.Sibling, Host: s.Host.anonymous()}
	if s.Basis != nil {
		like.Basis = new(*s.Basis)
		like.Basis.Class = ""
	}
	return like
}

// seedOfClass returns the seed of a class where a pointer leads to it.
func (c *Census) seedOfClass(k *class, pointer *place.Place) *Seed {
	allocations := k.find(survey.Allocate, 0)
	seed, onHost := &Seed{class: k}, k.hostSeed()
	switch {
	case k.host != nil:
		if sibling, distance := c.siblingOf(pointer, k.host); sibling != nil && !k.open && c.isAlwaysMapped(k.host, sibling) {
			seed.Presence, seed.Sibling, seed.Host = DeviceAddress, distance, c.mappedSeed(k.host)
		}
	case c.isAlwaysMapped(k, pointer):
		return c.mappedSeed(k)
	case k.open:
	case len(allocations) > 0 && !k.inPlace && !k.may(anyMapping&^(survey.Map|survey.Claim)) &&
		!slices.ContainsFunc(allocations, func(u *survey.Use) bool { return u.Memory != model.DeviceMemory || u.IsOnDevice() }):
		seed.Presence, seed.Basis = DeviceMemory, k.basis(event.OnlyOnDevice, event.Cite(event.DeviceAllocated, allocationSite(allocations[0]), ""))
		if first := k.firstBlock(); first != nil {
			seed.API = first.API
		}
	case onHost != nil:
		return onHost
	case k.may(survey.DeviceRead|survey.DeviceWrite) && k.isClosed():
		if seed.Basis = c.whyUnmapped(k); seed.Basis != nil {
			seed.Presence = NeverMapped
		}
	}
	if seed.Presence == Undecided && !k.may(survey.DeviceRead|survey.DeviceWrite) {
		return nil
	}
	return seed
}

// isAlwaysMapped reports whether all of a class that a pointer may lead to is mapped while it lives.
func (c *Census) isAlwaysMapped(k *class, pointer *place.Place) bool {
	return !k.open && k.isAlwaysMapped() || len(k.mappedBlocks()) > 0 && c.holdsOnly(pointer, k.mappedBlocks())
}

// mappedSeed returns the seed of the blocks of a class that are always mapped.
func (c *Census) mappedSeed(k *class) *Seed {
	if k.mapped != nil {
		return k.mapped
	}
	c.nameAfterOwner(k)
	k.mapped = &Seed{class: k, Presence: AlwaysMapped, Basis: k.basis(event.AlwaysMapped, k.citeMapping()...), Site: *k.find(survey.Enter, 0)[0].Site}
	k.mapped.EnteredAgain = slices.ContainsFunc(k.find(survey.Enter, 0), func(u *survey.Use) bool { return u.In.Function.Callee.Name != k.mapped.Site.Function })
	if evidence := c.fetchesFirst(k); evidence != nil {
		k.mapped.FetchFirst = k.basis(event.OthersFetch, evidence...)
	}
	if evidence := c.sendsAfter(k); evidence != nil {
		k.mapped.SendAfter = k.basis(event.OthersSend, evidence...)
	}
	return k.mapped
}

// nameAfterOwner names a class that has views after the pointer which holds its mapped blocks, if one does.
func (c *Census) nameAfterOwner(k *class) {
	if len(k.names) < 2 {
		return
	}
	if i := slices.IndexFunc(k.names, func(p *place.Place) bool { return p.Kind == place.Pointee && c.holdsOnly(p.Parent, k.mappedBlocks()) }); i >= 0 {
		k.name = k.names[i]
	}
}

// siblingOf finds the pointer to a class in the object that holds another pointer, and its distance.
func (c *Census) siblingOf(pointer *place.Place, wanted *class) (sibling *place.Place, distance int64) {
	for p := pointer; p.Kind == place.Field || p.Kind == place.Member; p = p.Parent {
		distance -= p.Offset
		for _, field := range p.Owner.Fields {
			if !field.Type.IsPointer() {
				continue
			}
			if sibling = c.surveyed(c.Places().Member(p.Parent, p.Owner, field)); c.pointeeOf(sibling) == wanted {
				return sibling, distance + field.Offset
			}
		}
		if p.Kind == place.Member {
			break
		}
	}
	return nil, 0
}
