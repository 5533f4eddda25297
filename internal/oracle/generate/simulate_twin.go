package generate

import "slices"

// A Difference is a step at which OpenACC does something else than OpenMP, and that no clause makes up for.
type Difference string

const (
	exitUnderRegion   Difference = "exit data ends a data region's reference"
	pointerBeforeData Difference = "a pointer with no clause points before its present section"
	partlyPresent     Difference = "an array with no clause is partly present"
	detachedMember    Difference = "a kernel uses a member that OpenACC has detached"
	copiedAttached    Difference = "a struct is copied back while a member is attached"
	alwaysWithNoMatch Difference = "an update cannot stand for always"
)

// meshCounters are what OpenACC counts for one copy of the mesh, and OpenMP does not.
type meshCounters struct {
	held        int // by data regions
	attachments map[*object]int
}

func newMeshCounters() meshCounters { return meshCounters{attachments: map[*object]int{}} }

// noteDifference notes the first difference. After a crash there is none that matters.
func (m *machine) noteDifference(d Difference) {
	if m.difference == "" && !m.crashed {
		m.difference = d
	}
}

// hold adds to the number of data regions that keep the sections present.
func (m *machine) hold(sections []section, change int) {
	for _, s := range sections {
		if s.object == nil {
			m.counters.held += change
		} else if e := s.object.entry; e != nil {
			e.held += change
		}
	}
}

func (m *machine) compareExit(sections []section) {
	for _, s := range sections {
		count, held := m.meshCount, m.counters.held
		if s.object != nil {
			if s.object.entry == nil {
				continue
			}
			count, held = s.object.entry.count, s.object.entry.held
		}
		if held > 0 && (count == held || s.kind == remove) {
			m.noteDifference(exitUnderRegion)
		}
	}
}

// detach comes before a directive copies anything back.
func (m *machine) detach(sections []section) {
	attachments := m.counters.attachments
	for _, s := range sections {
		if attachments[s.object]--; attachments[s.object] <= 0 || s.kind == remove {
			delete(attachments, s.object)
		}
	}
	copiesMesh := slices.ContainsFunc(sections, func(s section) bool { return s.object == nil && s.kind.copiesOut() })
	if copiesMesh && m.meshCount == 1 && len(attachments) > 0 {
		m.noteDifference(copiedAttached)
	}
}

// compareView looks at how a kernel reaches a present array.
func (m *machine) compareView(s *stmt, v variable, e *entry) {
	switch {
	case m.shape.deepCopy() && m.inMesh(v):
		if m.counters.attachments[m.objects[v]] == 0 {
			m.noteDifference(detachedMember)
		}
	case s.item(v) != nil:
	case m.isPointer(v) && e.lo != zero:
		m.noteDifference(pointerBeforeData)
	case !m.isPointer(v) && e.extent != whole():
		m.noteDifference(partlyPresent)
	}
}
