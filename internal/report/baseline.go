package report

import (
	"os"
	"path/filepath"
	"slices"
)

// Baseline holds the findings of an earlier run. A suppressed one is not among them, so it is new
// once its comment has gone.
type Baseline []Entry

// Entry is one fault of a baseline.
type Entry struct {
	Identity
	// release1 is nil unless that release wrote the entry.
	release1 *release1Finding
}

// NewBaseline is the baseline of a run on an earlier state of the code.
func NewBaseline(results []Result) Baseline {
	var baseline Baseline
	for _, result := range results {
		if result.Suppression != nil {
			continue
		}
		for _, fault := range result.Faults() {
			baseline = append(baseline, Entry{Identity: fault.Identity})
		}
	}
	return baseline
}

// Fresh returns the results that the baseline lacks. Each earlier finding excuses one result:
// an identical one or, failing that, one whose code was edited, whose function was renamed or
// whose file was moved within root.
func (b Baseline) Fresh(results []Result, root string) []Result {
	left, results := b.unpaired(results, func(*Identity) {})
	results = b.withoutRelease1Faults(results, root)
	left, results = left.unpaired(results, func(id *Identity) { id.Code = "" })
	left, results = left.unpaired(results, func(id *Identity) { id.Function = "" })
	// A file that is still there was copied, not moved, even if this run did not look at it.
	left = slices.DeleteFunc(left, func(e Entry) bool {
		_, err := os.Stat(filepath.Join(root, e.Path))
		return err == nil
	})
	_, results = left.unpaired(results, func(id *Identity) { id.Path = "" })
	return results
}

// unpaired pairs off the entries and the results whose identities are equal once blur has cleared a field,
// and returns what is left of both.
func (b Baseline) unpaired(results []Result, blur func(*Identity)) (earlier Baseline, fresh []Result) {
	spare := map[Identity]int{}
	for _, e := range b {
		blur(&e.Identity)
		spare[e.Identity]++
	}
	take := func(id Identity) bool {
		blur(&id)
		spare[id]--
		return spare[id] >= 0
	}
	for _, result := range results {
		if !take(result.Identity) {
			fresh = append(fresh, result)
		}
	}
	for _, e := range slices.Backward(b) {
		if take(e.Identity) {
			earlier = append(earlier, e)
		}
	}
	slices.Reverse(earlier)
	return earlier, fresh
}
