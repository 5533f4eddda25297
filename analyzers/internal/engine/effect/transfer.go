package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/model"
)

// Transfer is the sections that one construct maps, unmaps or updates on one device. They act
// together: an entry is counted once however many of them name it.
type Transfer struct {
	*Set
	Device   sym.Value
	Sections []device.Section
	// Structured says that a region holds the references, from its start to its end. Otherwise they
	// are dynamic, and last until another construct gives them back.
	Structured bool
	// Eager says that the tables change when the construct is met, and that only its copies may come later.
	Eager bool
	// CountsAttachments says that a pointer is detached when all that attached it has been undone.
	// Pointers are empty sections that do only that.
	CountsAttachments bool
	Pointers          []device.Section

	onlyCopies bool
}

// lookUp finds a section's entry, giving the object up if the table does not tell.
func (t *Transfer) lookUp(s *machine.State, sec *device.Section) (*device.Mapping, device.Presence) {
	m, p := s.Devices().Find(sec.Object, t.Device, sec.Interval)
	if p == device.Unclear {
		s.Invalidate(sec.Object, t.LossAt(event.UnknownOverlap, sec.Site.Span()))
		if m, p = s.Devices().Find(sec.Object, t.Device, sec.Interval); p == device.Unclear {
			return nil, device.Absent
		}
	}
	return m, p
}

// each visits the sections for which the table has something to do. withoutCopy is as for keepAlive.
func (t *Transfer) each(s *machine.State, withoutCopy bool, visit func(*device.Section)) {
	for i := range t.Sections {
		sec := &t.Sections[i]
		t.noteRequest(i)
		t.RelyOnUse(s, sec.Object)
		t.Accesses.MayRead(sec.Object)
		for _, m := range s.Devices().Usage(sec.Object).Mappings {
			t.RelyOnUse(s, m.Copy)
		}
		if t.Platform.Shares(sec.Object) {
			t.keepAlive(sec, withoutCopy)
			t.Journal.Effect(sec.Site, event.SharesMemory)
		} else if sec.Lo.Is(sym.Sibling) {
			t.onSibling(s, sec)
		} else if !sec.Object.IsCopy() && s.Content(sec.Object) != nil {
			visit(sec)
		} else if t.isOfKernel() {
			t.Journal.Effect(sec.Site, event.Undetermined)
		}
		t.Require(s, sec.Object)
	}
}

func (x *Set) isOfKernel() bool { return x.Visit != nil && x.Visit.Kind == event.KernelLaunch }

// noteRequest notes the copies that one of a kernel's sections asks for, whether or not they are made.
func (t *Transfer) noteRequest(i int) {
	sec := &t.Sections[i]
	// What must be present is never copied for being absent.
	if !t.isOfKernel() || !sec.To && !sec.From || sec.IsEmpty() || (sec.MustExist || sec.IfPresent) && !sec.Always {
		return
	}
	// The sections that a mapper makes of one item lie side by side.
	isPart := func(j int) bool { return j >= 0 && j < len(t.Sections) && t.Sections[j].Site == sec.Site }
	r := journal.Request{To: sec.To, From: sec.From, Always: sec.Always, InParts: isPart(i-1) || isPart(i+1) || sec.Table != nil || sec.MapsPointees != nil}
	if sec.Hi != nil && !sec.Gaps {
		if bytes, isConstant := sec.Hi.Beyond(sec.Lo); isConstant {
			r.Bytes = bytes
		}
	}
	t.Journal.Request(sec.Site, r)
}

// onSibling handles a section of a sibling element, which may or may not be the element that stands for all.
func (t *Transfer) onSibling(s *machine.State, sec *device.Section) {
	t.Journal.Effect(sec.Site, event.Undetermined)
	t.addUnknownCopyToLedger(s, sec)
	if (t.Structured || t.onlyCopies) && s.Devices().Usage(sec.Object).IsInUse() {
		s.Devices().ForgetWhichIsNewer(sec.Object)
		if sec.From {
			s.HavocNumbers(sec.Object, constraint.Interval{}, sym.Havoc)
		}
	} else {
		s.Invalidate(sec.Object, t.LossAt(event.UnknownElement, sec.Site.Span()))
	}
}

// giveUp makes a section's object unknown once its fault has been logged, so that no second fault follows from it.
func (t *Transfer) giveUp(s *machine.State, sec *device.Section) {
	s.Invalidate(sec.Object, t.LossAt(event.AfterFault, sec.Site.Span()))
}

func (t *Transfer) upload(s *machine.State, sec *device.Section, m *device.Mapping, first bool) {
	s.Devices().Upload(sec, m, first)
	t.addCopyToLedger(s, sec, m, true, first)
	if !first || !m.MayPreexist {
		t.Journal.Effect(sec.Site, event.CopiesToDevice)
	}
	t.noteCopy(s, sec, true)
}

func (t *Transfer) download(s *machine.State, sec *device.Section, m *device.Mapping, last bool) {
	t.addCopyToLedger(s, sec, m, false, last)
	if s.Devices().Download(sec, m, last) {
		t.Journal.Effect(sec.Site, event.CopiesToHost)
	}
	t.noteCopy(s, sec, false)
}

// noteCopy tells the seeds, and the operation that is being built, what a copy touches.
func (t *Transfer) noteCopy(s *machine.State, sec *device.Section, toDevice bool) {
	t.Seeds.Copied(s.Memory(), sec.Object, toDevice)
	if t.Operation == nil || sec.Hi == nil {
		return
	}
	u := pending.Use{
		Object: sec.Object, ByteSet: constraint.ByteSet{Interval: sec.Interval, Sparse: sec.Gaps}, Counted: t.Structured && !t.Eager,
		Write: !toDevice && !t.returnsUnchanged(sec), Span: sec.Site.Span(), Name: sec.Site.Name, Hazard: model.Certain,
	}
	if t.Eager && toDevice && s.Devices().IsPageable(sec.Object) {
		// Runtimes often stage such a copy before the directive returns.
		u.Hazard = model.Likely
	}
	s.Pending().AddUse(t.Operation, u)
	// Among tasks the counts keep a region's copies away from the device's storage. A library takes no count.
	isQueued := func(op *pending.Operation) bool { return op.Task == nil && op.Touches(sec.Object) }
	if !t.Structured || t.Eager || slices.ContainsFunc(s.Pending().Operations, isQueued) {
		u.Device, u.Write, u.Hazard = t.Device, toDevice, model.Certain
		s.Pending().AddUse(t.Operation, u)
	}
}

// returnsUnchanged reports whether a kernel's implicit copy back only repeats what the host has, so that the host
// may read that meanwhile.
func (t *Transfer) returnsUnchanged(sec *device.Section) bool {
	return !sec.Site.IsExplicit() && !slices.ContainsFunc(t.Operation.Uses, func(u pending.Use) bool {
		return u.Object == sec.Object && u.Write && u.Device != nil && !u.Unmaps && u.Span != sec.Site.Span()
	})
}

// keepAlive tells the operation that is being built that it needs the storage of a section that it
// copies or, if withoutCopy is set, of any.
func (t *Transfer) keepAlive(sec *device.Section, withoutCopy bool) {
	if op := t.Operation; op != nil && !t.Eager && !sec.IsEmpty() && (sec.To || sec.From || withoutCopy) {
		op.Uses = append(op.Uses, pending.Use{Object: sec.Object, LifetimeOnly: true, Span: sec.Site.Span(), Name: sec.Site.Name, Hazard: model.Certain})
	}
}

// noteNoCopy notes the effect of a section whose entry is neither made, copied nor removed.
func (t *Transfer) noteNoCopy(sec *device.Section, m *device.Mapping) {
	if m.Permanent {
		t.Journal.Effect(sec.Site, event.StaysResident)
	} else {
		t.Journal.Effect(sec.Site, event.OnlyCounts)
	}
}

// NoteLookUp notes what came of looking for a site's storage on the device. With unified memory
// there is nothing to look for.
func (x *Set) NoteLookUp(site event.Site, outcome event.Actions) {
	if x.Platform.Unified {
		outcome = event.SharesMemory
	}
	x.Journal.Effect(site, outcome)
}

// NoteNothingFound notes the effect of a site that finds no entry for an object.
func (x *Set) NoteNothingFound(s *machine.State, site event.Site, o *memory.Object) {
	if s.IsKnown(o) {
		x.NoteLookUp(site, event.FindsNothing)
	} else {
		x.NoteLookUp(site, event.Undetermined)
	}
}

func (t *Transfer) noteOverlap(s *machine.State, sec *device.Section, m *device.Mapping) {
	if t.IsNewFault(s, sec.Object, journal.Key{Kind: journal.Overlap, At: sec.Site.Span(), Other: m.Site.Span(), Call: sec.Site.CallSpan()}) {
		t.Journal.Log.Overlaps = append(t.Journal.Log.Overlaps, event.Overlap{
			Fault: t.Fault(s, sec.Object, sec.Site.Span(), sec.Site.Variable(), true), Site: sec.Site, Present: m.Site, Member: sec.Member || m.Member,
		})
	}
}

// absence describes a site's need for an object that is not on the device. It fails if that is not
// certain or does no harm, and for a site that has been described before.
func (t *Transfer) absence(s *machine.State, site event.Site, o *memory.Object) (found event.Absence, ok bool) {
	tables := s.Devices()
	u := tables.Usage(o)
	if !s.IsKnown(o) || u.MaybeAttached != nil && site.IsExplicit() || tables.IsReachable(o) || !t.IsNewFault(s, o, journal.Key{Kind: journal.Absence, At: site.Span(), Call: site.CallSpan(), Name: site.Name}) {
		return found, false
	}
	found = event.Absence{Fault: t.Fault(s, o, site.Span(), site.Variable(), true), Site: site}
	if m := t.elsewhere(u); m != nil {
		found.Elsewhere = m.Site
	}
	return found, true
}

func (t *Transfer) noteAbsence(s *machine.State, site event.Site, o *memory.Object) {
	if found, ok := t.absence(s, site, o); ok {
		t.Journal.Log.Absences = append(t.Journal.Log.Absences, found)
	}
}

// elsewhere returns an entry of an object on another device, or nil.
func (t *Transfer) elsewhere(u *device.Usage) *device.Mapping {
	if i := slices.IndexFunc(u.Mappings, func(m *device.Mapping) bool { return m.Device != t.Device }); i >= 0 {
		return u.Mappings[i]
	}
	return nil
}

// DeviceAddress returns the address that the host is to use in place of a pointer of its own. If
// none is found, that is logged as a fault if it is required, and the object becomes unknown.
func (t *Transfer) DeviceAddress(s *machine.State, site event.Site, pointer sym.Value, required bool) sym.Value {
	translated := s.Devices().Translate(pointer, t.Device)
	o, _ := s.Resolve(pointer)
	if o != nil {
		t.Require(s, o)
	}
	if translated != pointer || o == nil || s.Content(o) != nil && s.Content(o).Size == t.Zero || device.IsOnDevice(o) || t.Platform.Shares(o) {
		t.NoteLookUp(site, event.Translates)
		return translated
	}
	why := t.LossAt(event.AfterFault, site.Span())
	if required {
		t.noteAbsence(s, site, o)
	} else {
		why.Reason = event.UnknownPointer
		s.Escape(pointer, why)
	}
	s.Invalidate(o, why)
	s.Devices().Update(o, func(u *device.Usage) { u.AddressStandsIn = true })
	t.Journal.Effect(site, event.Undetermined)
	return pointer
}
