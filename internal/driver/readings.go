package driver

import (
	"slices"

	"omplint/frontend"
	"omplint/internal/ir"
)

// A reading says which of OpenMP and OpenACC are on when a file is parsed. This file keeps the jobs
// that differ only in that.

// as returns the job for a reading. If nothing has asked for that reading, it returns the planned job.
func (j *job) as(reading frontend.Reading) *job {
	if known := j.first.readings[reading]; known != nil {
		return known
	}
	return j.first
}

// parses returns the jobs of all readings, the planned one first.
func (j *job) parses() []*job {
	all := []*job{j.first}
	for _, other := range j.first.readings {
		if other != nil && !slices.Contains(all, other) {
			all = append(all, other)
		}
	}
	return all
}

// reread returns the job for a reading, and adds it to the run if its command is a new one.
func (r *run) reread(j *job, reading frontend.Reading) *job {
	first := j.first
	if known := first.readings[reading]; known != nil {
		return known
	}
	command := first.command
	// nvcc and hipcc compile the kernels of a program in OpenACC without it.
	if command.Dialect() == ir.Plain || r.seemsOpenACC(first) {
		command.Reading = reading
	}
	parses, wanted := first.parses(), command.Canonical()
	if i := slices.IndexFunc(parses, func(k *job) bool { return k.command.Canonical() == wanted }); i >= 0 {
		first.readings[reading] = parses[i]
		return parses[i]
	}
	other := &job{choice: first.choice, number: r.nextJobNumber(), name: first.name, flagSet: first.flagSet, command: command, first: first}
	if first.err == nil {
		other.firstFailure = first.firstFailure
	}
	first.readings[reading], r.jobs = other, append(r.jobs, other)
	return other
}

// readAs returns the set with each job replaced by that for a reading.
func (set linkSet) readAs(reading frontend.Reading) linkSet {
	replaced := func(jobs []*job) (others []*job) {
		for _, j := range jobs {
			others = append(others, j.as(reading))
		}
		return others
	}
	set.jobs, set.spares = replaced(set.jobs), replaced(set.spares)
	return set
}

// dropUnusedReadings takes from the run the parses that another of the same file has replaced.
func (r *run) dropUnusedReadings() {
	isAnalysed := map[*job]bool{}
	for _, j := range r.analysed() {
		isAnalysed[j] = true
	}
	r.jobs = slices.DeleteFunc(r.jobs, func(j *job) bool {
		switch {
		case isAnalysed[j] || !slices.ContainsFunc(j.parses(), func(k *job) bool { return isAnalysed[k] }):
			return false
		case j.unit != nil || j.command.Reading == frontend.BothModels:
			return true
		case j.command.Reading == frontend.OnlyOpenACC:
			j.onlyAsOpenMP = j.as(frontend.OnlyOpenACC) == j
			return !j.onlyAsOpenMP
		}
		return !slices.ContainsFunc(r.filesOf(j), r.spellsOpenMP)
	})
}

// leavesModelOpen reports whether no flag of the job's says which model is on.
func (j *job) leavesModelOpen() bool {
	if j.first.namesModel == nil {
		j.first.namesModel = new(j.command.NamesModel())
	}
	return !*j.first.namesModel
}

func (j *job) hasPragma(is func(ir.Pragma) bool) bool {
	return j.unit != nil && slices.ContainsFunc(j.unit.Pragmas, is)
}

// writes reports whether the job's files have a directive of a model, active or not.
func (j *job) writes(model ir.Model) bool {
	return j.hasPragma(func(pragma ir.Pragma) bool { return pragma.Model == model })
}

// isReadWithout reports whether the job has a model off that another reading of its file has on.
func (j *job) isReadWithout(model ir.Model) bool {
	if model == ir.OpenMP {
		return j.command.Reading == frontend.OnlyOpenACC
	}
	return !j.unit.OpenACCOn && len(j.parses()) > 1
}
