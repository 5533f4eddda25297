package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"omplint/internal/finding"
)

// pageStep is a row of the picture of the two lanes.
type pageStep struct {
	Number                        int
	Lane, Action, Place, Function string
	Message                       []phrase
	Faulty                        bool
	// HasCount says that Count, the reference count after the step, is known.
	HasCount bool
	Count    int
	// MappedBefore and MappedAfter say that the device is known to hold the storage.
	MappedBefore, MappedAfter bool
	// QueuedBefore and QueuedAfter say that an operation on the storage may be pending.
	QueuedBefore, QueuedAfter bool
}

// stepsWithFault ends a path that marks no step as faulty with the finding itself.
// Where there is no path, there is nothing to draw.
func stepsWithFault(f finding.Finding) []finding.Step {
	if len(f.Steps) == 0 || slices.ContainsFunc(f.Steps, func(s finding.Step) bool { return s.Faulty }) {
		return f.Steps
	}
	return append(slices.Clone(f.Steps), finding.Step{Span: f.Span, Message: f.Message, Count: finding.NoCount, Faulty: true, Function: f.Function})
}

func pageSteps(steps []finding.Step) []pageStep {
	var rows []pageStep
	mapped, queued := false, false
	oneFile := !slices.ContainsFunc(steps, func(s finding.Step) bool { return s.Span.File != steps[0].Span.File })
	for i, step := range steps {
		row := pageStep{
			Number:       i + 1,
			Lane:         laneClass(step.Lane),
			Action:       actionName(step.Action),
			Message:      phrases(step.Message),
			Function:     Visible(step.Function),
			Faulty:       step.Faulty,
			HasCount:     step.Count != finding.NoCount,
			Count:        step.Count,
			MappedBefore: mapped,
			QueuedBefore: queued,
		}
		switch {
		case step.Span.IsValid() && oneFile:
			row.Place = fmt.Sprintf("line %d", step.Span.Line)
		case step.Span.IsValid():
			row.Place = Visible(fmt.Sprintf("%s:%d", filepath.Base(step.Span.File), step.Span.Line))
		}
		if row.HasCount {
			mapped = step.Count > 0
		}
		queued = queued || step.Action == finding.Queue
		row.MappedAfter, row.QueuedAfter = mapped, queued
		rows = append(rows, row)
	}
	return rows
}

func laneClass(lane finding.Lane) string {
	return [...]string{
		finding.Host: "host", finding.Device: "device", finding.HostToDevice: "to-device", finding.DeviceToHost: "to-host",
	}[lane]
}

func actionName(action finding.Action) string {
	return [...]string{
		finding.Control: "", finding.Allocate: "allocate", finding.Copy: "copy", finding.Count: "count",
		finding.Read: "read", finding.Write: "write", finding.Queue: "queue", finding.Wait: "wait", finding.Release: "release",
	}[action]
}
