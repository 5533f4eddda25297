package frontend

import (
	"fmt"
	"slices"

	"omplint/frontend/internal/cpp"
	"omplint/frontend/internal/flags"
)

// maxMachineTrials bounds the runs of Clang that one command can cause.
const maxMachineTrials = 100

// settleMachine adds to the job's dialect those of its flags for the processor that Clang accepts.
// The others are for another architecture, or for a newer compiler.
func (t *translation) settleMachine() {
	set := &t.Job.Flags
	if len(set.Machine) == 0 {
		return
	}
	key := fmt.Sprint(set.Dialect, set.Machine)
	if _, known := t.machineFlags[key]; !known {
		t.machineFlags[key] = accepted(set.Machine, func(machine []string) bool {
			return cpp.Accepts(t.Install.Clang, t.scratch, slices.Concat([]string{"-xc"}, set.Dialect, machine))
		})
	}
	set.Dialect, set.Machine = slices.Concat(set.Dialect, t.machineFlags[key]), nil
}

func accepted(choices []flags.Choice, accepts func([]string) bool) []string {
	var firsts, kept []string
	for _, choice := range choices {
		firsts = append(firsts, choice[0])
	}
	if accepts(firsts) {
		return firsts
	}
	trials := 0
	for _, choice := range choices {
		for _, flag := range choice {
			if trials++; trials <= maxMachineTrials && accepts(append(kept, flag)) {
				kept = append(kept, flag)
				break
			}
		}
	}
	return kept
}
