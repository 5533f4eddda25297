package rules

import (
	"cmp"
	"fmt"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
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
		event.MappedWithCopy:      {"%s is mapped and copied to the device", finding.HostToDevice, finding.Copy},
		event.MappedWithoutCopy:   {"%s is mapped with no copy", finding.Device, finding.Allocate},
		event.MappedAgain:         {"%s is already present, so nothing is copied", finding.Device, finding.Count},
		event.Privatized:          {"the kernel gets a private copy of %s", finding.HostToDevice, finding.Copy},
		event.CopiedToDevice:      {"%s is copied to the device", finding.HostToDevice, finding.Copy},
		event.CopiedToHost:        {"%s is copied to the host", finding.DeviceToHost, finding.Copy},
		event.Decremented:         {"%s stays mapped, so nothing is copied back", finding.Device, finding.Count},
		event.UnmappedWithCopy:    {"%s is copied to the host and unmapped", finding.DeviceToHost, finding.Copy},
		event.UnmappedWithoutCopy: {"%s is unmapped with no copy", finding.Device, finding.Release},
		event.HostWrote:           {"the host writes %s", finding.Host, finding.Write},
		event.DeviceWrote:         {"the device writes %s", finding.Device, finding.Write},
		event.Queued:              {"an operation on %s is queued", finding.Host, finding.Queue},
		event.WaitedForOther:      {"this wait does not cover the operation", finding.Host, finding.Wait},
		event.Called:              {"%s is called", finding.Host, finding.Control},
		event.Returned:            {"%s returns", finding.Host, finding.Control},
		event.BranchTaken:         {"the condition is true", finding.Host, finding.Control},
		event.BranchNotTaken:      {"the condition is false", finding.Host, finding.Control},
		event.NextPass:            {"the loop runs again", finding.Host, finding.Control},
	}[kind]
}

func wordSteps(f event.Fault) []finding.Step {
	var steps []finding.Step
	for _, s := range f.Trace {
		p := phraseOf(s.Kind)
		if !s.Span.IsValid() || p.text == "" {
			continue
		}
		name := quoteOr(cmp.Or(s.Name, f.Storage.Name), "the storage")
		if p.action == finding.Control {
			name = quoteOr(s.Name, "the function")
		}
		step := finding.Step{Span: s.Span, Message: strings.Replace(p.text, "%s", name, 1), Lane: p.lane, Action: p.action, Count: finding.NoCount}
		if changesCount(s.Kind) && s.Count >= 0 {
			step.Count = s.Count
		}
		if p.action == finding.Count && s.Count > 0 {
			step.Message += fmt.Sprintf(" (reference count %d)", s.Count)
		}
		steps = append(steps, step)
	}
	return steps
}

func changesCount(kind event.StepKind) bool {
	switch kind {
	case event.MappedWithCopy, event.MappedWithoutCopy, event.MappedAgain,
		event.Decremented, event.UnmappedWithCopy, event.UnmappedWithoutCopy:
		return true
	}
	return false
}

func accessAction(write bool) finding.Action {
	if write {
		return finding.Write
	}
	return finding.Read
}
