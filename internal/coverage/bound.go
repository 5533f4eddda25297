package coverage

import (
	"fmt"

	"omplint/internal/event"
)

// Limit is what is said of a bound that made the analysis drop work.
type Limit struct {
	// Name follows "the limit on".
	Name string
	// Effect says what was dropped, where the name does not.
	Effect string
	Remedy string
}

const noSetting = "no setting raises it: this is a limit of omplint"

var limits = map[event.Bound]Limit{
	event.StepBound:       {"steps", "", raiseSteps},
	event.DepthBound:      {"call-depth", "", raiseDepth},
	event.LongRunBound:    {"a long run", "later calls were checked apart from their callers", raiseSteps},
	event.PendingBound:    {"pending operations", fmt.Sprintf("only the latest %d were kept", event.MaxPending), noSetting},
	event.BufferBound:     {"one operation's buffers", fmt.Sprintf("only %d of its reads and writes were kept", event.MaxBuffers), noSetting},
	event.StaleRangeBound: {"one object's out-of-date ranges", fmt.Sprintf("only %d were kept", event.MaxStaleRanges), noSetting},
	event.RaceBound:       {"one kernel's search for races", "the rest of that kernel was not searched", noSetting},
	event.LedgerBound:     {"the search for needless transfers", "its copies were not judged", noSetting},
	event.RecursionBound:  {"recursion", "a recursive call was not followed", losses[event.Recursion].remedy},
}

// LimitOf words any bound but event.InternalError, which is a failure and no limit.
func LimitOf(bound event.Bound) Limit { return limits[bound] }

// Message says that the analysis of some functions met the limit.
func (l Limit) Message(functions string) string {
	return "the analysis of " + functions + " was cut short at the limit on " + l.Name + around(": ", l.Effect, "")
}

// CutShort says that a run met one or more bounds.
func CutShort(bounds []event.Bound) string {
	var names []string
	for _, bound := range bounds {
		names = append(names, LimitOf(bound).Name)
	}
	if len(names) > 1 {
		return "cut short at the limits on " + enumerate(names)
	}
	return "cut short at the limit on " + enumerate(names)
}
