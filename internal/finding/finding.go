// Package finding is what the rules hand to the reporters: worded results as plain data.
package finding

import (
	"slices"

	"omplint/internal/ir"
)

// Level is how sure and how grave a finding is. Levels are ordered.
type Level uint8

// The levels.
const (
	Note Level = iota + 1
	Warning
	Error
)

func (l Level) String() string { return [...]string{"none", "note", "warning", "error"}[l] }

// Finding is one fault, at the place to change.
type Finding struct {
	Rule    string
	Level   Level
	Span    ir.Span
	Message string // one sentence that stands alone
	Help    string // how to fix it
	// Steps is the path to the fault, in the order in which it runs.
	Steps   []Step
	Related []Related
	Fixes   []Fix
	// Function and Subject, the storage's name, identify the finding when its lines move.
	Function, Subject string
	// Premise is set if the finding takes the files that were read for the whole program.
	Premise *Premise
	// IsOfAllRuns says that it holds only if it does in each program that runs the code at Span.
	IsOfAllRuns bool
	// Inner is set if the finding stands at the user's call of a wrapper. It is the place inside, where
	// release 1 reported it.
	Inner *Place
	// Group is the same, and not empty, for the findings that one change mends and that are shown as one.
	Group string
	// Item is how the code at Span names the storage, by which another member of the group mentions it.
	Item string
}

// Place is where a finding stands, with what identifies it there.
type Place struct {
	Span              ir.Span
	Function, Subject string
}

// Places returns the places at which a comment may suppress f.
func (f Finding) Places() []ir.Span {
	if f.Inner == nil {
		return []ir.Span{f.Span}
	}
	return []ir.Span{f.Span, f.Inner.Span}
}

// RelatedOffPath leaves out the related places that the steps show already.
func (f Finding) RelatedOffPath() []Related {
	return slices.DeleteFunc(slices.Clone(f.Related), func(related Related) bool {
		return slices.ContainsFunc(f.Steps, func(step Step) bool { return step.Span == related.Span })
	})
}

// Premise is the claim that no other code maps, copies or releases some storage.
type Premise struct {
	// Names holds the identifiers by which another file could reach the storage. It is empty if none can.
	Names []string
}

// Related is another place that the fault involves.
type Related struct {
	Span    ir.Span
	Message string
}

// Step is one thing that happens on the way to a fault.
type Step struct {
	Span    ir.Span
	Message string
	Lane    Lane
	Action  Action
	// Count is the reference count after the step, or NoCount.
	Count int
	// Faulty marks the step at which the program goes wrong.
	Faulty bool
	// Function is the one whose text holds the step, or empty.
	Function string
}

// NoCount is the Count of a step that has none.
const NoCount = -1

// Lane is where a step happens.
type Lane uint8

// The lanes.
const (
	Host Lane = iota
	Device
	HostToDevice
	DeviceToHost
)

// Action is the sort of a step, for those who draw it.
type Action uint8

// The actions.
const (
	Control Action = iota // a call, a return or a branch
	Allocate
	Copy
	Count
	Read
	Write
	Queue
	Wait
	Release
)

// Fix is one way to mend a finding.
type Fix struct {
	Title string
	// Safe says that the fix cannot change the result of a run that was correct.
	Safe bool
	// Waits says that it inserts a wait, which may mend other findings too.
	Waits bool
	Edits []Edit
}

// Edit replaces a span, which may be empty. Lines in Text end in "\n" whatever the file uses.
type Edit struct {
	Span ir.Span
	Text string
}

// Rule describes a rule to the people who meet its findings.
type Rule struct {
	ID      string
	Summary string // one line
	// Description is one paragraph of plain text.
	Description string
	// Page is the whole documentation in Markdown.
	Page string
	// Level is the gravest level that the rule commonly reports.
	Level Level
}
