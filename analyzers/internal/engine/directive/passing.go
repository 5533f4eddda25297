package directive

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// notePassing logs the effect on each variable that the region does not map. It reads no state,
// since even a read changes what a path knows.
func (k *Kernel) notePassing() {
	for clause, item := range k.Items(ir.Private, ir.Firstprivate, ir.IsDevicePtr, ir.HasDeviceAddr) {
		// On a combined construct such a clause may be for the threads only, while the target maps.
		isMapped := func(v Captured) bool { return v.Passing == ByMapping && v.Site.Name == ir.Spell(item.Base) }
		if !slices.ContainsFunc(k.Captured, isMapped) {
			site := event.Site{Directive: k.Directive, Clause: clause, Item: item, Name: item.Text}
			k.Journal.Effect(site, k.effectOfClause(clause, item))
			if clause.Kind == ir.Firstprivate {
				k.noteCopyByValue(site, item.Type)
			}
		}
	}
	for _, v := range k.Captured {
		if v.Passing == AsClosure {
			k.noteCopiedCaptures(v.Type)
		}
		switch {
		case v.Site.IsExplicit():
		case v.Passing == AsPrivate:
			k.Journal.Effect(v.Site, event.Privatises)
		case v.Passing == ByValue, v.Passing == ByImplicitValue, v.Passing == AsClosure && !k.isInMapClause(v):
			k.Journal.Effect(v.Site, event.PassesByValue)
			k.noteCopyByValue(v.Site, v.Type)
		case k.OnHost() && !k.isInMapClause(v):
			if v.Site.Name == "this" {
				v.Site.Name = ImplicitThis
			}
			k.Journal.Effect(v.Site, event.RunsOnHost)
		}
	}
}

// noteCopyByValue logs the copy that it takes to pass a section, an array or a struct by value.
func (k *Kernel) noteCopyByValue(site event.Site, t *ir.Type) {
	if site.Item != nil && len(site.Item.Dims) > 0 {
		k.Journal.Request(site, journal.Request{To: true, Always: true})
	} else if t.Kind == ir.Array || t.Kind == ir.Struct {
		k.Journal.Request(site, journal.Request{To: true, Always: true, Bytes: t.Size})
	}
}

func (k *Kernel) effectOfClause(clause *ir.Clause, item *ir.Item) event.Actions {
	switch {
	case clause.Kind == ir.Private:
		return event.Privatises
	case clause.Kind != ir.Firstprivate:
		return event.TakesDeviceAddress
	case item.Type.IsPointer() && !k.Platform.Unified:
		return event.KeepsHostAddress
	}
	return event.PassesByValue
}

// isInMapClause reports whether a map clause names a variable, or what is reached from it.
func (k *Kernel) isInMapClause(v Captured) bool {
	for _, item := range k.Items(ir.Map) {
		if flow.RootOf(item.Base) == flow.RootOf(v.Addr) {
			return true
		}
	}
	return false
}

// noteCopiedCaptures logs what a closure captures by copy. The rest is mapped, which has its own effects.
func (k *Kernel) noteCopiedCaptures(closure *ir.Type) {
	for _, field := range closure.Record.Fields {
		switch {
		case field.Referent() != nil:
		case field.Type.IsPointer():
			k.NoteLookUp(k.captureSite(field.Name), event.TranslatesIfMapped)
		case field.Name == "this":
			k.Journal.Effect(k.captureSite("*this"), event.PassesByValue)
		default:
			k.Journal.Effect(k.captureSite(field.Name), event.PassesByValue)
		}
		if isClosure(field.Type) {
			k.noteCopiedCaptures(field.Type)
		}
	}
}

// noteTranslation logs what became of a pointer that no clause names.
func (k *Kernel) noteTranslation(s *machine.State, v *Captured, translated sym.Value) {
	// Of these, the effect on what they point to says it all.
	hasSection := v.Site.Name == "this" || holdsSection(k.Transfer.Sections, v.Address)
	switch o, _ := s.Resolve(translated); {
	case hasSection && k.Platform.Unified:
	case o != nil && !device.IsOnDevice(o):
		k.NoteNothingFound(s, v.Site, o)
	case hasSection:
	case translated.IsConst():
		k.Journal.Effect(v.Site, event.PassesByValue)
	case o == nil:
		k.NoteLookUp(v.Site, event.Undetermined)
	case translated == v.value:
		k.Journal.Effect(v.Site, event.TakesDeviceAddress)
	default:
		k.Journal.Effect(v.Site, event.Translates)
	}
}
