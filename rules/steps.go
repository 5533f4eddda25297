package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// A phrase words one kind of step. In its text, "%s" is the step's name.
type phrase struct {
	text   string
	lane   finding.Lane
	action finding.Action
}

func phraseOf(kind event.StepKind) phrase {
	return map[event.StepKind]phrase{
		event.Declared:            {"%s is declared", finding.Host, finding.Allocate},
		event.Allocated:           {"%s is allocated", finding.Host, finding.Allocate},
		event.DeviceAllocated:     {"%s is allocated on the device", finding.Device, finding.Allocate},
		event.MappedWithCopy:      {"%s is {mapped and copied to the device}", finding.HostToDevice, finding.Copy},
		event.MappedWithoutCopy:   {"%s is {mapped with no copy}", finding.Device, finding.Allocate},
		event.MappedAgain:         {"%s is already present, so nothing is copied", finding.Device, finding.Count},
		event.Privatized:          {"the kernel gets a private copy of %s", finding.HostToDevice, finding.Copy},
		event.CopiedToDevice:      {"%s is copied to the device", finding.HostToDevice, finding.Copy},
		event.CopiedToHost:        {"%s is copied to the host", finding.DeviceToHost, finding.Copy},
		event.Decremented:         {"%s stays {mapped}, so nothing is copied back", finding.Device, finding.Count},
		event.UnmappedWithCopy:    {"%s is copied to the host and {unmapped}", finding.DeviceToHost, finding.Copy},
		event.UnmappedWithoutCopy: {"%s is {unmapped} with no copy", finding.Device, finding.Release},
		event.HostWrote:           {"the host writes %s", finding.Host, finding.Write},
		event.DeviceWrote:         {"the device writes %s", finding.Device, finding.Write},
		event.Queued:              {"an operation on %s is queued", finding.Host, finding.Queue},
		event.WaitedForOther:      {"this wait does not cover the operation", finding.Host, finding.Wait},
		event.Called:              {"%s is called", finding.Host, finding.Control},
		event.Returned:            {"%s returns", finding.Host, finding.Control},
		event.BranchTaken:         {"%s is true", finding.Host, finding.Control},
		event.BranchNotTaken:      {"%s is false", finding.Host, finding.Control},
		event.MappedElsewhere:     {"%s {is mapped}", finding.Device, finding.Allocate},
		event.DeviceUsed:          {"a kernel uses %s", finding.Device, finding.Read},
		event.FreedElsewhere:      {"%s is freed", finding.Device, finding.Release},
		event.NextPass:            {"the loop runs again", finding.Host, finding.Control},
	}[kind]
}

// wordSteps words the trace of a finding whose primary place is given.
func (s *setting) wordSteps(words vocabulary, f event.Fault, primary ir.Span) []finding.Step {
	var steps []finding.Step
	for _, e := range condensed(f.Trace, primary) {
		p := phraseOf(e.Kind)
		if !e.Span.IsValid() || p.text == "" {
			continue
		}
		step := finding.Step{Span: e.Span, Lane: p.lane, Action: p.action, Count: finding.NoCount}
		step.Message = strings.Replace(translate(words, p.text), "%s", s.stepName(e, f), 1)
		if changesCount(e.Kind) && e.Count >= 0 {
			step.Count = e.Count
		}
		if p.action == finding.Count && e.Count > 0 {
			step.Message += fmt.Sprintf(" (reference count %d)", e.Count)
		}
		steps = append(steps, step)
	}
	return steps
}

// condensed keeps the last of a run of writes or of repeats, and drops each region that raised and
// lowered the count with nothing in between, unless the finding is about it.
func condensed(trace []event.Step, primary ir.Span) []event.Step {
	var kept []event.Step
	for _, e := range trace {
		last := len(kept) - 1
		switch {
		case last >= 0 && kept[last].Kind == e.Kind && (kept[last].Span == e.Span || phraseOf(e.Kind).action == finding.Write):
			kept[last] = e
		case last >= 0 && kept[last].Kind == event.MappedAgain && e.Kind == event.Decremented && kept[last].Span == e.Span && e.Span != primary:
			for kept = kept[:last]; len(kept) > 0 && kept[len(kept)-1].Kind == event.Called; {
				kept = kept[:len(kept)-1]
			}
		default:
			kept = append(kept, e)
		}
	}
	return kept
}

var macroUse = regexp.MustCompile(`^\w+\s*\((?s:.*)\)$`)

func (s *setting) conditionName(span ir.Span) string {
	const longest = 60
	switch written := s.Sources.File(span.File).Text(span); {
	case span.Expanded && macroUse.MatchString(written):
		return "a condition in this macro"
	case span.Line == span.EndLine && len(written) <= longest:
		return quoteOr(written, "the condition")
	}
	return "the condition"
}

func (s *setting) stepName(e event.Step, f event.Fault) string {
	written := s.spelling(e.Span)
	switch e.Kind {
	case event.Called, event.Returned:
		return functionName(e.Name)
	case event.BranchTaken, event.BranchNotTaken:
		return s.conditionName(e.Span)
	}
	// A section's name has its macros expanded.
	if base, _, isSection := strings.Cut(e.Name, "["); isSection && strings.HasPrefix(written, base+"[") && strings.HasSuffix(written, "]") {
		return quote(written)
	}
	return quoteOr(cmp.Or(e.Name, f.Storage.Name), "the storage")
}
