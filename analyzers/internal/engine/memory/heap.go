package memory

import (
	"cmp"
	"maps"

	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Heap has the identities of a program's objects, which all paths share.
type Heap struct {
	// HasBlocks says that some path has had a tracked object.
	HasBlocks bool

	clock     *point.Clock
	annotator Annotator
	globals   map[ir.ID]*ir.Global

	objects atomTable[Object] // by the ID of their address
	named   map[objectName]*Object
	// locals holds one object for each variable of an activation, which later ones use again.
	locals map[activation][]*Object
	// externals lists the globals that other files can name and change.
	externals []*Object
	// settings lists the hidden objects that code out of sight can change.
	settings []*Object
	unknowns map[unknownKey]sym.Value
	// held lists, for each object, the targets of the pointers that it had before any cell was written.
	held map[*Object][]*Object
	// origins says why a pointer, or a cell that may hold some, is unknown. It explains, and decides nothing.
	origins atomTable[origin]
	watcher watcher
	// spareMarks holds the cleared marks of earlier searches for reachable objects. One search may start another.
	spareMarks [][]bool
}

// NewHeap returns the heap of a program whose linked globals are given.
func NewHeap(clock *point.Clock, globals map[ir.ID]*ir.Global, annotator Annotator) *Heap {
	return &Heap{
		clock: clock, annotator: annotator, globals: globals,
		named: map[objectName]*Object{}, locals: map[activation][]*Object{},
		unknowns: map[unknownKey]sym.Value{}, held: map[*Object][]*Object{},
	}
}

// Shed frees, between two entries, the choices whose atom IDs are from or greater. They are most of what a
// long execution would otherwise keep to its end.
func (h *Heap) Shed(from uint32) {
	if !h.clock.Shed(from) {
		return
	}
	for id, o := range h.objects {
		if o != nil && o.Atom.ID >= from && o.Atom.Kind == sym.Choice {
			h.objects[id] = nil
			delete(h.held, o)
		}
	}
	maps.DeleteFunc(h.unknowns, func(key unknownKey, _ sym.Value) bool {
		isChoice := func(a *sym.Atom) bool { return a.ID >= from && a.Kind == sym.Choice }
		return key.origin.Mentions(isChoice) || key.detail.Mentions(isChoice) || key.offset.Mentions(isChoice) || key.holder != nil && isChoice(key.holder.Atom)
	})
}

type objectName struct {
	id   ir.ID
	kind nameKind
	of   sym.Value // may be nil
}

type nameKind uint8

const (
	globalName nameKind = iota
	functionName
	vtableName
	literalName
	hiddenName
	settingName
)

// Adopt returns the object at an address that is known not to be null or another object's.
func (h *Heap) Adopt(a *sym.Atom, storage event.Storage) *Object {
	o := h.objects.get(a.ID)
	if o == nil {
		a.Address, a.Lo = true, h.clock.One
		o = &Object{Storage: storage, Atom: a}
		h.objects.set(a.ID, o)
	}
	return o
}

// NewObject returns an object that is unlike every other.
func (h *Heap) NewObject(storage event.Storage) *Object {
	return h.Adopt(h.clock.NewAtom(sym.Symbol, 0), storage)
}

func (h *Heap) namedObject(name objectName, describe func(*Object)) *Object {
	o := h.named[name]
	if o == nil {
		o = h.NewObject(event.Storage{})
		describe(o)
		h.named[name] = o
	}
	return o
}

// Global returns the object of a global.
func (h *Heap) Global(g *ir.Global) *Object {
	return h.namedObject(objectName{id: g.ID, kind: globalName}, func(o *Object) {
		g = cmp.Or(h.globals[g.ID], g)
		o.Storage, o.Global, o.Type = event.Storage{Name: g.Name, Class: event.Static, Born: g.Span}, g, g.Type
		o.Kind = [...]Kind{ir.DeviceMemory: DeviceOnly, ir.ConstantMemory: DeviceOnly, ir.SharedMemory: GroupShared, ir.ManagedMemory: Managed}[g.Space]
		o.Tracked, o.InLibrary = o.Kind == DeviceOnly || o.Kind == Managed, o.Kind == GroupShared
		h.HasBlocks = h.HasBlocks || o.Tracked
		if !g.Internal && !g.Type.IsReadOnly() && o.Kind != GroupShared {
			h.externals = append(h.externals, o)
		}
	})
}

// Function returns the object that a pointer to a function leads to.
func (h *Heap) Function(callee *ir.Callee) *Object {
	return h.namedObject(objectName{id: callee.ID, kind: functionName}, func(o *Object) { o.Constant = &Constant{Function: callee} })
}

// VTable returns the virtual table of a class.
func (h *Heap) VTable(class ir.ID) *Object {
	return h.namedObject(objectName{id: class, kind: vtableName}, func(o *Object) { o.Constant = &Constant{VTable: class} })
}

// Literal returns the object of a string literal.
func (h *Heap) Literal(text string) *Object {
	return h.namedObject(objectName{id: ir.ID(text), kind: literalName}, func(o *Object) { o.Constant = &Constant{Text: text} })
}

// Hidden returns the object of an ID that the program cannot name, such as a library's own state.
// The first call for the ID decides its storage and kind.
func (h *Heap) Hidden(id ir.ID, storage event.Storage, kind Kind) *Object {
	return h.namedObject(objectName{id: id, kind: hiddenName}, func(o *Object) { o.Storage, o.Kind = storage, kind })
}

// Attribute returns the hidden object in which a library keeps one fact about a value.
func (h *Heap) Attribute(of sym.Value, name string) *Object {
	return h.namedObject(objectName{id: ir.ID(name), kind: hiddenName, of: of}, func(o *Object) { o.Kind = Managed })
}

// Setting returns the hidden object in which a library keeps something that any code can change.
func (h *Heap) Setting(name string) *Object {
	return h.namedObject(objectName{id: ir.ID(name), kind: settingName}, func(o *Object) { o.Kind, h.settings = Managed, append(h.settings, o) })
}

// At returns the object that an address stands for. A new one is of unknown origin.
func (h *Heap) At(a *sym.Atom) *Object {
	o := h.objects.get(a.ID)
	if o == nil {
		o = &Object{Storage: event.Storage{Name: a.Name}, Atom: a}
		h.objects.set(a.ID, o)
		if a.Kind == sym.Choice {
			o.arms = h.armsOf(a)
		}
	}
	return o
}

// NewUnknownLike returns another object of unknown origin, which is unknown for the same reason as o.
func (h *Heap) NewUnknownLike(o *Object) *Object {
	a := h.clock.NewAtom(sym.Symbol, o.Atom.Flags)
	a.Address = true
	h.setOrigin(a, h.origin(o.Atom))
	return h.At(a)
}

// NameAfter names a symbol or a block after the first variable that holds it.
func (h *Heap) NameAfter(a *sym.Atom, variable ir.Expr) {
	if o := h.objects.get(a.ID); o != nil && o.Name == "" && !o.IsAutomatic() {
		if o.WrapperDepth == 0 || h.clock.Running().Depth < o.WrapperDepth {
			o.Name = ir.Spell(variable)
		}
	} else if _, element := variable.(*ir.Index); a.Name == "" && !element {
		a.Name = ir.Spell(variable)
	}
}

// PointApart reports whether two values lead to different objects whose origins are known.
func (h *Heap) PointApart(v, w sym.Value) bool {
	if v == w || v.Base() == nil || w.Base() == nil || v.Base() == w.Base() {
		return false
	}
	isKnown := func(a *sym.Atom) bool {
		o := h.objects.get(a.ID)
		return o != nil && o.Class != event.UnknownOrigin
	}
	return isKnown(v.Base()) && isKnown(w.Base())
}

// unknownKey makes two reads of the same unknown bytes give the same symbol.
type unknownKey struct {
	origin, detail, offset sym.Value
	holder                 *Object
	pointer                bool
}

func (h *Heap) unknownAt(key unknownKey, kind sym.Kind, flags sym.Flags) sym.Value {
	v := h.unknowns[key]
	if v == nil {
		a := h.clock.NewAtom(kind, flags|key.offset.Flags&(sym.Varying|sym.Passing))
		a.Address, v = key.pointer, a.Value
		h.unknowns[key] = v
	}
	return v
}

// NumberIn returns an unknown number that is the same whenever the object and the key are.
func (h *Heap) NumberIn(o *Object, key sym.Value, flags sym.Flags) sym.Value {
	return h.unknownAt(unknownKey{origin: o.Address(), offset: key}, sym.Symbol, flags)
}
