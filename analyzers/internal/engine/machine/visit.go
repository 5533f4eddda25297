package machine

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// BeginVisit starts the execution of a kernel or a transfer. The returned function ends it, and
// logs whether all that it needed was known.
func (m *Machine) BeginVisit(o event.Offload) (end func()) {
	outer := m.Visit
	o.Function = cmp.Or(o.Function, m.FunctionName())
	m.Visit = &o
	return func() {
		if m.Visit = outer; !m.Quiet && !m.IsRehearsal() && (m.Summary == nil || !m.Summary.Abandoned) {
			m.logVisit(o)
		}
	}
}

func (m *Machine) logVisit(o event.Offload) {
	if m.Entry.Open != nil && (m.Frame.Caller == nil || o.Kind == event.KernelLaunch && m.OutsideLaunchers(o.Span).Frame.Caller == nil) {
		m.Journal.Coverage.VisitForAnyCaller(o)
	}
	if !m.Entry.Again {
		m.Journal.Coverage.Visit(o, m.Entry.Open)
	}
}

// SaveVisit returns a function that takes back what the present visit misses from now on.
func (m *Machine) SaveVisit() (undo func()) {
	visit := m.Visit
	if visit == nil {
		return func() {}
	}
	gap := visit.Gap
	return func() { visit.Gap = gap }
}

func (m *Machine) isChecking() bool { return m.Visit != nil && m.Visit.Checked() && !m.Quiet }

// Miss notes that the present visit cannot be checked in full. Its first reason stands.
func (m *Machine) Miss(why *event.Loss) {
	if m.isChecking() {
		m.Visit.Gap = *why
	}
}

// Require notes that the present visit needs to know the origin and the mappings of an object.
func (m *Machine) Require(s *State, o *memory.Object) {
	o = o.Host()
	needsNoMapping := m.Platform.Unified || m.Platform.Shares(o) && !o.HasUnknownOrigin() || o.Kind == memory.DeviceOnly || o.Kind == memory.Managed ||
		o.Constant != nil || o.Global != nil && o.Type.IsReadOnly()
	if m.isChecking() && (!needsNoMapping || o.Tracked && o.Global == nil) && o.Kind != memory.GroupShared && !s.IsKnown(o) {
		m.Miss(s.WhyUnknown(o))
	}
	// Writes through the device's other pointer are not seen, so which copy is newer is not known.
	if m.isChecking() && slices.ContainsFunc(s.Devices().Usage(o).Mappings, func(entry *device.Mapping) bool { return entry.Associated }) {
		m.Miss(&event.Loss{Reason: event.Unsupported, At: m.Visit.Span, Storage: cmp.Or(o.Name, o.Atom.Name), Function: "device memory that the program associates by hand"})
	}
}

// MissPointer notes that the present visit follows a pointer, at some text, that leads to no object.
func (m *Machine) MissPointer(from Origin) {
	if m.isChecking() && !m.Platform.Unified {
		why := m.LossAt(event.UnknownPointer, from.Span)
		why.Storage = ir.Spell(from.Addr)
		m.Miss(why)
	}
}
