package openmp

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/directive"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// kernel is a target region. It implements directive.Rules.
type kernel struct {
	construct
	// named and unattached become the Named and the Unportable of its machine.Kernel.
	named      map[*memory.Object]machine.NamedMembers
	unattached []*memory.Object
}

func (c construct) capture(s *machine.State, o *directive.Offload) *directive.Kernel {
	k := &kernel{construct: c, named: map[*memory.Object]machine.NamedMembers{}}
	region := o.Capture(s, k)
	for i := range region.Captured {
		if v := &region.Captured[i]; v.Whole >= 0 && v.Type.Kind == ir.Struct {
			k.noteNamedMembers(s, region, v)
		}
	}
	return region
}

func (k *kernel) Passing(s *machine.State, v *directive.Captured) directive.Passing {
	switch behavior := defaultFor(k.Directive, v.Type); {
	case behavior == nil || behavior.Behavior == ir.BehaveDefault:
	case behavior.Behavior == ir.BehaveFirstprivate && v.Type.IsPointer():
		return directive.ByTranslation
	case behavior.Behavior == ir.BehaveFirstprivate:
		return directive.ByValue
	case behavior.Behavior == ir.BehavePrivate:
		return directive.AsPrivate
	case v.Site.Name != "this" && v.Site.Name != "":
		return directive.ByMapping
	}
	switch {
	case v.Type.IsPointer():
		return directive.ByTranslation
	case v.Type.IsScalar() && k.isPrivateByDefault(s, v):
		return directive.ByValue
	case v.Type.IsScalar():
		return directive.ByImplicitValue
	}
	return directive.ByMapping
}

// isPrivateByDefault reports whether a combined construct's default clause asks for a private copy.
func (k *kernel) isPrivateByDefault(s *machine.State, v *directive.Captured) bool {
	clause := k.Directive.Clause(ir.Default)
	return clause != nil && (clause.Behavior == ir.BehavePrivate || clause.Behavior == ir.BehaveFirstprivate) && !k.IsNamedBy(s, &v.Variable, ir.Shared)
}

// defaultFor returns the defaultmap clause for variables of a type, or nil.
func defaultFor(d *ir.Directive, t *ir.Type) *ir.Clause {
	category := ir.Aggregates
	if t.IsPointer() {
		category = ir.Pointers
	} else if t.IsScalar() {
		category = ir.Scalars
	}
	for _, clause := range d.Clauses {
		if clause.Kind == ir.Defaultmap && (clause.Category == category || clause.Category == ir.AllVariables) {
			return clause
		}
	}
	return nil
}

func (k *kernel) MapImplicitly(s *machine.State, sec device.Section, t *ir.Type) []device.Section {
	directive.SetMapType(&sec, ir.MapToFrom)
	if behavior := defaultFor(k.Directive, t); behavior != nil && behavior.Behavior == ir.BehaveMap {
		directive.SetMapType(&sec, behavior.MapType)
	} else if behavior != nil && behavior.Behavior == ir.BehavePresent {
		sec.MustExist = sec.Site.Name != directive.ImplicitThis
	}
	sec.From = sec.From && !t.IsReadOnly()
	return k.expand(s, sec, t, "")
}

// noteNamedMembers looks at the sections that hang on a struct which is absent and has no clause. Clang
// maps only the pointers to those that the struct's own name leads to, and attaches none of the others.
func (k *kernel) noteNamedMembers(s *machine.State, region *directive.Kernel, v *directive.Captured) {
	whole := &region.Transfer.Sections[v.Whole]
	if _, p := s.Devices().Find(whole.Object, region.Transfer.Device, whole.Interval); p != device.Absent || !s.IsKnown(whole.Object) {
		return
	}
	for i, sec := range region.Explicit {
		if !sec.HolderMember || sec.Site.Item == nil {
			continue
		}
		holder, offset := s.Resolve(sec.Holder)
		if holder != whole.Object || !offset.IsConst() {
			continue
		}
		if flow.RootOf(sec.Site.Item.Base) != flow.RootOf(v.Addr) {
			region.Transfer.Sections[i].Holder, k.unattached = nil, append(k.unattached, sec.Object)
			continue
		}
		named, ok := k.named[holder]
		if !ok {
			named = machine.NamedMembers{Interval: constraint.Bytes(offset, 0), Site: sec.Site}
		}
		named.Lo, named.Hi = k.Int(min(named.Lo.Const, offset.Const)), k.Int(max(named.Hi.Const, offset.Const+memory.PointerSize))
		k.named[holder] = named
	}
}

func (k *kernel) Describe(running *machine.Kernel) {
	running.Named = k.named
	for _, o := range k.unattached {
		running.Unportable[o] = event.AttachedTooEarly
	}
}

// RunRegion runs what is left of a combined construct.
func (k *kernel) RunRegion(s *machine.State) []*machine.State { return threads{k.construct}.run(s) }
