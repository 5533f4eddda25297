package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// object is a block of storage. What differs between paths is in its content.
type object struct {
	event.Storage
	atom *sym.Atom
	typ  *ir.Type // nil unless it is a variable

	local  *ir.Local
	global *ir.Global
	memory model.Memory
	// device is the OpenMP device that holds a twin or an omp_target_alloc block.
	device value
	// host is set for a twin: the device's copy of that object, with the same offsets.
	host *object
	// aliases lists the objects that a foreign one may in truth be.
	aliases []*object

	// laterRow says that it is a row of a table for which the first row speaks.
	laterRow bool
	// translatedUnseen says that its address stands for a device address that could not be worked out.
	translatedUnseen bool

	// constant says that it is a literal, a function or a virtual table, valid everywhere.
	constant bool
	text     string
	function *ir.Callee
	vtable   ir.ID

	// initial caches the content of a global, before and after code out of sight has run.
	initial [2]*content
}

// content is an object on one path.
type content struct {
	size  value // nil if unknown
	cells []cell
	// vague says that code out of sight may have mapped, unmapped or freed it.
	vague bool
	// loose says that a member's pointee is mapped, with which runtimes map a part of the object.
	loose  bool
	pinned bool
	// diverged says that a device's copy that is out of sight may hold other pointers than the host's.
	diverged bool
	// full says that it is a table with more numbers than are worth keeping.
	full bool
	// computedFloats says that its floating-point numbers are not in its cells.
	computedFloats bool
	// fetched says that the host's copy was last written by a copy from a device.
	fetched bool
	// onDevice says that device code declared it.
	onDevice bool
	// exists is the condition under which it was allocated and not freed, or nil for always.
	exists value
	usage
}

// usage is what offloading has done to a host object.
type usage struct {
	mappings []*mapping
	// stains marks where the host's copy is not the newest.
	stains []stain
	trail  *trail
}

type objectName struct {
	id   ir.ID
	kind nameKind
}

type nameKind uint8

const (
	globalName nameKind = iota
	functionName
	vtableName
	literalName
	stateName
	deviceLocalName
)

func (o *object) address() value { return o.atom.Value }

// isForeign reports whether the object came from code that is not in sight.
func (o *object) isForeign() bool {
	return o.Class == event.UnknownOrigin && o.host == nil && !o.constant
}

// isLasting reports whether the object has content on a path that never began it.
func (o *object) isLasting() bool { return o.Class == event.UnknownOrigin || o.Class == event.Static }

func (o *object) isAutomatic() bool {
	return o.Class == event.Variable || o.Class == event.Parameter || o.Class == event.Temporary
}

// adopt returns the object at an address that is known not to be null or another object's.
func (x *machine) adopt(a *sym.Atom, storage event.Storage) *object {
	o := x.objects[a.ID]
	if o == nil {
		a.Address, a.Lo = true, x.One
		o = &object{Storage: storage, atom: a}
		x.objects[a.ID] = o
	}
	return o
}

// allocate begins an object that belongs to the current instruction.
func (x *machine) allocate(s *state, storage event.Storage, size value) *object {
	o := x.adopt(x.symbol(objectRole+role(storage.Class), 0), storage)
	x.begin(s, o, size)
	return o
}

func (x *machine) begin(s *state, o *object, size value) {
	if size != nil {
		size.MarkSize()
	}
	s.set(o, &content{size: size, onDevice: x.kernel != nil})
}

func (x *machine) namedObject(name objectName, describe func(*object)) *object {
	o := x.named[name]
	if o == nil {
		o = x.adopt(x.NewAtom(sym.Symbol, 0), event.Storage{})
		describe(o)
		x.named[name] = o
	}
	return o
}

func (x *machine) globalObject(g *ir.Global) *object {
	return x.namedObject(objectName{g.ID, globalName}, func(o *object) {
		if linked := x.program.Globals[g.ID]; linked != nil {
			g = linked
		}
		o.Storage, o.global, o.typ = event.Storage{Name: g.Name, Class: event.Static, Born: g.Span}, g, g.Type
		if !g.Internal && !g.Type.IsReadOnly() {
			x.externals = append(x.externals, o)
		}
	})
}

func (x *machine) localObject(local *ir.Local) *object {
	o := x.frame.locals[local.Index]
	if o == nil {
		storage := event.Storage{Name: local.Name, Class: event.Variable, Born: local.Span}
		if local.Name == "" {
			storage.Class = event.Temporary
		}
		o = x.adopt(x.NewAtom(sym.Symbol, 0), storage)
		o.local, o.typ, x.frame.locals[local.Index] = local, local.Type, o
	}
	return o
}

// objectAt returns the object that an address atom stands for.
func (x *machine) objectAt(a *sym.Atom) *object {
	o := x.objects[a.ID]
	if o == nil {
		o = &object{Storage: event.Storage{Name: a.Name}, atom: a}
		x.objects[a.ID] = o
		if a.Kind == sym.Choice {
			x.mayBe(o, a.X, a.Y)
		}
	}
	return o
}

// targets appends the objects that v may point to.
func (x *machine) targets(v value, list []*object) []*object {
	if v == nil || v.Base() == nil {
		return list
	}
	o := x.objectAt(v.Base())
	for _, target := range with(o.aliases, o) {
		if !slices.Contains(list, target) {
			list = append(list, target)
		}
	}
	return list
}

// resolve splits a pointer. The object is nil for a null or wholly unknown one.
func (x *machine) resolve(s *state, pointer value) (o *object, offset value) {
	if a := pointer.Atom(); a != nil && a.Address && a.Kind == sym.Symbol {
		return x.objectAt(a), x.Zero
	}
	pointer = s.facts.Simplify(pointer)
	base := pointer.Base()
	if base == nil || base.Kind == sym.Undefined {
		return nil, nil
	}
	offset = pointer.Sub(base.Value)
	if base.Kind == sym.Choice {
		// Code that follows a pointer believes that it is not null.
		if base.X.IsConst() {
			return x.resolve(s, base.Y.Add(offset))
		} else if base.Y.IsConst() {
			return x.resolve(s, base.X.Add(offset))
		}
	}
	return x.objectAt(base), offset
}

// content returns what o holds on a path, or nil if it is dead or not yet born.
func (x *machine) content(s *state, o *object) *content {
	if c := s.memory.Get(o.atom.ID); c != nil || !o.isLasting() {
		return c
	}
	which := 0
	if g := o.global; g != nil && (s.open || !g.Defined || s.disturbed && !g.Internal && !g.Type.IsReadOnly()) {
		which = 1
	}
	if o.initial[which] == nil {
		o.initial[which] = x.initialContent(o, which == 1)
	}
	return o.initial[which]
}

func (x *machine) initialContent(o *object, open bool) *content {
	c := &content{size: x.sizeOf(o.typ), vague: open}
	if o.Class == event.Static && !open {
		c.cells = []cell{{kind: zeroCell}}
	}
	if o.global != nil && o.global.Linkage == ir.DeclareTarget && !x.unified {
		c.mappings = []*mapping{x.permanentMapping(o, c.size)}
	}
	return c
}

func (s *state) set(o *object, c *content) { s.memory = s.memory.Set(o.atom.ID, c) }

// update changes a copy of o's content, unless o is dead.
func (x *machine) update(s *state, o *object, change func(*content)) {
	if c := x.content(s, o); c != nil {
		changed := *c
		change(&changed)
		s.set(o, &changed)
	}
}

// isKnown reports whether all mappings of o are in sight.
func (x *machine) isKnown(s *state, o *object) bool {
	c := x.content(s, o)
	return c != nil && !c.vague && !o.isForeign()
}

// obscure gives up what is known of o's place on the devices.
func (x *machine) obscure(s *state, o *object) {
	o = o.hostSide()
	c := x.content(s, o)
	if c == nil || o.constant || (c.vague || o.isForeign()) && len(c.mappings)+len(c.stains) == 0 {
		return
	}
	x.update(s, o, func(c *content) {
		c.vague, c.stains, c.mappings = true, nil, nil
		if o.global != nil && o.global.Linkage == ir.DeclareTarget && !x.unified {
			c.mappings = []*mapping{x.permanentMapping(o, c.size)}
		}
	})
	for _, m := range c.mappings {
		s.set(m.twin, nil)
	}
}

// obscureAliases is called when o is changed or mapped, which may have happened to any alias.
func (x *machine) obscureAliases(s *state, o *object) {
	for _, alias := range o.aliases {
		x.obscure(s, alias)
	}
}

// eachObject visits the objects that have content of their own on a path.
func (x *machine) eachObject(s *state, visit func(*object, *content)) {
	s.memory.Each(func(id uint32, c *content) { visit(x.objects[id], c) })
}

// eachChange visits the objects whose content differs between two paths. Either may be nil.
func (x *machine) eachChange(a, b *state, visit func(o *object, inA, inB *content)) {
	a.memory.Diff(b.memory, func(id uint32, _, _ *content) {
		o := x.objects[id]
		visit(o, x.content(a, o), x.content(b, o))
	})
}

// mayBe notes that a foreign object may be what any of some pointers lead to. That it may be
// another foreign one goes without saying.
func (x *machine) mayBe(o *object, pointers ...value) {
	for _, pointer := range pointers {
		for _, alias := range x.targets(pointer, nil) {
			if !alias.isForeign() && !slices.Contains(o.aliases, alias) {
				o.aliases = append(o.aliases, alias)
			}
		}
	}
}

// hostSide returns the object of which o is the device's copy, or else o.
func (o *object) hostSide() *object {
	if o.host != nil {
		return o.host
	}
	return o
}

func (o *object) isLaterRow() bool {
	return o.laterRow || o.atom.Flags&sym.Passing != 0 || slices.ContainsFunc(o.aliases, func(alias *object) bool { return alias.laterRow })
}
