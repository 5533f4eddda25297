package openmp

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// notePassing logs the effect on each variable that the region does not map. It reads no state,
// since even a read changes what a path knows.
func (k *kernel) notePassing() {
	for clause, item := range k.items(ir.Private, ir.Firstprivate, ir.IsDevicePtr, ir.HasDeviceAddr) {
		// On a combined construct such a clause may be for the threads only, while the target maps.
		isMapped := func(v captured) bool { return v.passing == byMapping && v.site.Name == ir.Spell(item.Base) }
		if !slices.ContainsFunc(k.variables, isMapped) {
			k.Journal.Effect(event.Site{Directive: k.d, Clause: clause, Item: item, Name: item.Text}, k.effectOfClause(clause, item))
		}
	}
	for _, v := range k.variables {
		if v.passing == asClosure {
			k.noteCopiedCaptures(v.typ)
		}
		switch {
		case v.site.IsExplicit():
		case v.passing == asPrivate:
			k.Journal.Effect(v.site, event.Privatises)
		case v.passing == byValue, v.passing == byImplicitValue, v.passing == asClosure && !k.isInMapClause(v):
			k.Journal.Effect(v.site, event.PassesByValue)
		case k.onHost() && !k.isInMapClause(v):
			if v.site.Name == "this" {
				v.site.Name = implicitThis
			}
			k.Journal.Effect(v.site, event.RunsOnHost)
		}
	}
}

func (k *kernel) effectOfClause(clause *ir.Clause, item *ir.Item) event.Actions {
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
func (k *kernel) isInMapClause(v captured) bool {
	for _, item := range k.items(ir.Map) {
		if rootOf(item.Base) == rootOf(v.addr) {
			return true
		}
	}
	return false
}

// noteCopiedCaptures logs what a closure captures by copy. The rest is mapped, which has its own effects.
func (k *kernel) noteCopiedCaptures(closure *ir.Type) {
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
func (k *kernel) noteTranslation(s *machine.State, v *captured, translated sym.Value) {
	// Of these, the effect on what they point to says it all.
	hasSection := v.site.Name == "this" || holdsSection(k.transfer.Sections, v.address)
	switch o, _ := s.Resolve(translated); {
	case hasSection && k.Platform.Unified:
	case o != nil && !device.IsOnDevice(o):
		k.NoteNothingFound(s, v.site, o)
	case hasSection:
	case translated.IsConst():
		k.Journal.Effect(v.site, event.PassesByValue)
	case o == nil:
		k.NoteLookUp(v.site, event.Undetermined)
	case translated == v.value:
		k.Journal.Effect(v.site, event.TakesDeviceAddress)
	default:
		k.Journal.Effect(v.site, event.Translates)
	}
}
