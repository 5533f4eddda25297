package report

import "slices"

// Baseline holds the findings of an earlier run.
type Baseline []Identity

// NewBaseline is the baseline of a run on an earlier state of the code.
func NewBaseline(results []Result) Baseline {
	baseline := make(Baseline, len(results))
	for i, result := range results {
		baseline[i] = result.Identity
	}
	return baseline
}

// Fresh returns the results that the baseline lacks. Each earlier finding excuses one result:
// an identical one or, failing that, one whose line was edited, whose function was renamed or
// whose file was moved.
func (b Baseline) Fresh(results []Result) []Result {
	earlier, fresh := slices.Clone(b), slices.Clone(results)
	for _, key := range []func(Identity) Identity{
		func(id Identity) Identity { return id },
		func(id Identity) Identity { id.Code = ""; return id },
		func(id Identity) Identity { id.Function = ""; return id },
		func(id Identity) Identity { id.Path = ""; return id },
	} {
		unpaired := map[Identity][]Identity{}
		for _, id := range earlier {
			unpaired[key(id)] = append(unpaired[key(id)], id)
		}
		paired := map[Identity]int{}
		fresh = slices.DeleteFunc(fresh, func(result Result) bool {
			k := key(result.Identity)
			if len(unpaired[k]) == 0 {
				return false
			}
			paired[unpaired[k][0]]++
			unpaired[k] = unpaired[k][1:]
			return true
		})
		earlier = slices.DeleteFunc(earlier, func(id Identity) bool {
			paired[id]--
			return paired[id] >= 0
		})
	}
	return fresh
}
