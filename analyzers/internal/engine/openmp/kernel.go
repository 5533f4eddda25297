package openmp

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// kernel is a target region.
type kernel struct {
	*offload
	// explicit is the sections that its clauses name, which come first in its transfer.
	explicit  []device.Section
	variables []captured
	// named and unattached become the Named and the Unportable of its machine.Kernel.
	named      map[*memory.Object]machine.NamedMembers
	unattached []*memory.Object
}

func (k *kernel) run(s *machine.State) *machine.State {
	if k.onHost() {
		defer k.Variables.Nest()()
		private := k.bind(s)
		s = cmp.Or(k.runRegion(s.Fork()), s)
		k.Storage.Discard(s, private...)
		return s
	}
	k.transfer.Map(s)
	s = k.launch(s)
	k.transfer.Unmap(s)
	return s
}

// runRegion runs what is left of a combined construct.
func (k *kernel) runRegion(s *machine.State) *machine.State {
	return k.Paths.JoinInto(threads{k.construct}.run(s))
}

func (k *kernel) launch(s *machine.State) *machine.State {
	defer k.Variables.Nest()()
	for _, v := range k.variables {
		if v.value == nil && (v.passing == byValue || v.passing == asClosure) {
			k.Accesses.Use(s, machine.Buffer{Address: v.address, Size: v.size, Origin: machine.Origin{Span: v.site.Span(), Addr: v.addr, Padded: true}}, false)
		}
	}
	return k.Launch(s, effect.Launch{Directive: k.d, Device: k.transfer.Device, Sections: k.transfer.Sections, Bind: k.bind, Body: k.runRegion})
}

// bind gives the region its variables, and returns the storage that it made for them.
func (k *kernel) bind(s *machine.State) (private []*memory.Object) {
	k.notePassing()
	if !k.onHost() {
		k.Kernel.Named = k.named
		for _, o := range k.unattached {
			k.Kernel.Unportable[o] = event.AttachedTooEarly
		}
	}
	for _, v := range k.variables {
		if v.passing == byMapping || v.passing == asDeviceAddress {
			if !k.onHost() {
				k.Variables.Rebound[v.key] = k.mappedAddress(s, &v)
			}
			continue
		}
		o := k.Privatise(s, v.key, v.site.Name, v.size)
		private = append(private, o)
		switch {
		case v.passing == asPrivate:
		case v.value == nil:
			k.copyAggregate(s, o, &v)
		default:
			k.Data.Put(s, o, k.Zero, memory.ScalarSize(v.typ), k.argument(s, &v), v.typ.IsPointer())
		}
		if v.passing == byImplicitValue && !k.onHost() && v.site.Name != "" {
			k.Kernel.PrivateScalars = append(k.Kernel.PrivateScalars, machine.PrivateScalar{Copy: o, Address: v.address, Size: v.size, Site: v.site})
		}
	}
	return private
}

func (k *kernel) copyAggregate(s *machine.State, to *memory.Object, v *captured) {
	from, offset := s.Resolve(v.address)
	if from == nil {
		return
	}
	s.CopyValues(to, constraint.Sized(k.Zero, v.size), from, offset, nil)
	if v.passing == asClosure || !s.IsKnown(from) {
		s.Devices().Update(to, func(u *device.Usage) { u.MaybeAttached = k.Loss(event.UnknownAttachment) })
	}
}

func (k *kernel) mappedAddress(s *machine.State, v *captured) sym.Value {
	address := k.translate(s, v.address)
	if v.passing == asDeviceAddress {
		// A mapped variable has a device address too.
		k.Accesses.RequireDevicePointer(s, address, v.site.Span(), v.site.Name, "has_device_addr")
	}
	return address
}

// translate prefers the section that the directive itself maps from a pointer, if there is one.
func (k *kernel) translate(s *machine.State, pointer sym.Value) sym.Value {
	o, offset := s.Resolve(pointer)
	for i := range k.transfer.Sections {
		if sec := &k.transfer.Sections[i]; sec.Object == o && sec.Base == offset && pointer.Base() == o.Atom {
			if m, p := s.Devices().Find(o, k.transfer.Device, sec.Interval); p == device.Present || p == device.Extending {
				return m.Copy.Address().Add(offset)
			}
		}
	}
	return s.Devices().Translate(pointer, k.transfer.Device)
}

// argument returns the value with which a scalar starts in the region.
func (k *kernel) argument(s *machine.State, v *captured) sym.Value {
	switch {
	case k.onHost():
		return v.value
	case v.passing == byTranslation:
		translated := k.translate(s, v.value)
		k.noteTranslation(s, v, translated)
		return translated
	case v.passing == asDevicePointer:
		k.Accesses.RequireDevicePointer(s, v.value, v.site.Span(), v.site.Name, "is_device_ptr")
	}
	return v.value
}
