package driver

import (
	"bytes"
	"slices"

	"omplint/frontend"
	"omplint/internal/ir"
)

// This file decides whether a program is read as OpenACC, as OpenMP, or as each in turn. Only a parse
// shows what a program is made of, so linking may call for more parses, and is then done again.

// guessModels has the files that seem to be OpenACC parsed as that at once. A wrong guess only costs time.
func (r *run) guessModels() {
	speaksForOpenACC := func(name string) bool {
		return r.spellsOpenACC(name) || slices.Contains(r.linesOf(name).Includes, "openacc.h")
	}
	for _, set := range r.linkSets {
		if !slices.ContainsFunc(set.jobs, func(j *job) bool { return r.spellsOpenACC(j.name) }) {
			continue
		}
		isOneProgram := len(set.listed) > 0
		for _, j := range set.jobs {
			if j.err != nil || r.spellsOpenMP(j.name) || !j.leavesModelOpen() {
				continue
			}
			if isOneProgram && !languageOf(j.path).isGPU() || slices.ContainsFunc(r.reach(j.command), speaksForOpenACC) {
				j.command.Reading = frontend.OnlyOpenACC
			}
		}
	}
}

// A modelSearch finds the programs of a link set under the readings that suit them.
type modelSearch struct {
	*linker
	set linkSet
	// readings holds, for each of the set's jobs that is in a program with OpenACC, how that is read.
	readings map[*job][]frontend.Reading
}

// programsOf returns the programs of a set. They are provisional if it has added jobs to the run.
func (l *linker) programsOf(set linkSet) []*program {
	s := &modelSearch{linker: l, set: set, readings: map[*job][]frontend.Reading{}}
	if !slices.ContainsFunc(slices.Concat(set.jobs, set.spares), s.mayNeedOtherReading) {
		return l.partition(set)
	}
	s.retryFailures()
	all := l.partition(set.readAs(frontend.OnlyOpenACC))
	for _, p := range all {
		if s.mayBeOpenACC(p, all) && s.complete(p, frontend.OnlyOpenACC) {
			readings := s.readingsOf(p, all)
			for _, j := range p.roots() {
				s.readings[j.first] = append(s.readings[j.first], readings...)
			}
		}
	}
	if l.isWaiting() {
		return nil
	}
	// Of two findings that say the same, the one that comes first is kept.
	return slices.Concat(s.programsAs(frontend.AsFlagsSay), s.programsAs(frontend.OnlyOpenMP),
		s.programsAs(frontend.BothModels), s.programsAs(frontend.OnlyOpenACC))
}

// mayNeedOtherReading reports whether a job may need another reading than its flags give it.
func (l *linker) mayNeedOtherReading(j *job) bool {
	is, known := l.mayNeedReading[j.first]
	if !known {
		is = l.seemsOpenACC(j) && j.leavesModelOpen() || slices.ContainsFunc(j.parses(), func(k *job) bool { return k.unit != nil && k.unit.StacksModels })
		l.mayNeedReading[j.first] = is
	}
	return is
}

func (r *run) seemsOpenACC(j *job) bool {
	return slices.ContainsFunc(j.parses(), func(k *job) bool {
		return k.command.Reading == frontend.OnlyOpenACC && k == k.first || k.writes(ir.OpenACC) || slices.ContainsFunc(r.filesOf(k), r.spellsOpenACC)
	})
}

// filesOf returns the names of a job's source and of the user's headers that it includes, or seems to.
func (r *run) filesOf(j *job) []string {
	if j.unit == nil {
		return r.reach(j.command)
	}
	names := []string{j.name}
	for _, path := range j.unit.Includes {
		names = append(names, r.names.of(path))
	}
	return names
}

// testsModel reports whether what a job compiles may depend on which model is on.
func (r *run) testsModel(j *job) bool { return r.mentions(j, "_OPENACC") || r.mentions(j, "_OPENMP") }

func (r *run) mentions(j *job, macro string) bool {
	return slices.ContainsFunc(r.filesOf(j), func(name string) bool { return bytes.Contains(r.text(name), []byte(macro)) })
}

// retryFailures tries the files that did not parse under the other reading, if that could help.
func (s *modelSearch) retryFailures() {
	for _, j := range s.set.jobs {
		alone := j.as(frontend.OnlyOpenACC)
		switch {
		case !mayBeOtherLanguage(alone.err):
		case alone.command.Reading != frontend.OnlyOpenACC:
			if j.leavesModelOpen() && (s.seemsOpenACC(j) || s.testsModel(j) || isOfKind(j.err, frontend.Syntax) && s.sharesHeaderWithOpenACC(j)) {
				s.reread(j, frontend.OnlyOpenACC)
			}
		case slices.ContainsFunc(s.filesOf(j), s.spellsOpenMP):
			s.reread(j, frontend.AsFlagsSay)
		case s.mentions(j, "_OPENMP") && s.reread(j, frontend.BothModels).unit != nil:
			// The file needs the host's OpenMP, and does not offload with it.
			j.readings[frontend.OnlyOpenACC] = j.as(frontend.BothModels)
		}
	}
}

// sharesHeaderWithOpenACC finds the files that may fail on what only OpenACC's compilers take, as restrict in C++.
func (s *modelSearch) sharesHeaderWithOpenACC(j *job) bool {
	own := s.filesOf(j)
	return slices.ContainsFunc(s.set.jobs, func(other *job) bool {
		return s.mayNeedOtherReading(other) && slices.ContainsFunc(s.filesOf(other), func(name string) bool { return slices.Contains(own, name) })
	})
}

// mayBeOpenACC also holds for a main that may call its OpenACC only under #ifdef _OPENACC.
func (s *modelSearch) mayBeOpenACC(p *program, all []*program) bool {
	// Half of a program's directives would give false findings.
	if p.has(func(j *job) bool { return !j.leavesModelOpen() && !j.unit.OpenACCOn && j.writes(ir.OpenACC) }) {
		return false
	}
	return p.has(s.mayNeedOtherReading) || s.mayCallLeftover(p, all, s.mayNeedOtherReading)
}

// mayCallLeftover reports whether a program, under another model, may call a kind of file that no main does now.
func (s *modelSearch) mayCallLeftover(p *program, all []*program, is func(*job) bool) bool {
	return p.hasMain() && slices.ContainsFunc(all, func(other *program) bool { return !other.hasMain() && other.has(is) }) && p.has(s.testsModel)
}

// readingsOf chooses the readings under which to analyse a program. p is the program read as OpenACC alone.
func (s *modelSearch) readingsOf(p *program, all []*program) []frontend.Reading {
	writesOpenMP := p.has(func(j *job) bool { return j.writes(ir.OpenMP) })
	offloads := func(j *job) bool {
		return j.hasPragma(func(pragma ir.Pragma) bool { return pragma.Model == ir.OpenMP && pragma.Offload })
	}
	// A macro that stands for a directive of either model shows only the one that is on.
	mayOffload := p.has(func(j *job) bool { return offloads(j) || slices.ContainsFunc(s.filesOf(j), s.spellsOpenMP) })
	switch {
	case !p.has(func(j *job) bool { return j.unit.UsesOpenACC }) && (writesOpenMP || mayOffload || !p.has(func(j *job) bool { return j.writes(ir.OpenACC) })):
		return []frontend.Reading{frontend.AsFlagsSay}
	case mayOffload || s.mayCallLeftover(p, all, offloads) || writesOpenMP && !s.canMix(p):
		return []frontend.Reading{frontend.OnlyOpenACC, frontend.OnlyOpenMP}
	case writesOpenMP:
		return []frontend.Reading{frontend.BothModels}
	}
	return []frontend.Reading{frontend.OnlyOpenACC}
}

// canMix reports whether a program's OpenMP runs beside its OpenACC, as with a thread for each device,
// and is no alternative to it.
func (s *modelSearch) canMix(p *program) bool {
	isConditional := func(pragma ir.Pragma) bool { return pragma.Model == ir.OpenMP && pragma.Condition.Flag == "" }
	if p.has(func(j *job) bool { return j.command.Reading == frontend.OnlyOpenACC && j.hasPragma(isConditional) }) {
		return false
	}
	s.complete(p, frontend.BothModels)
	return !p.has(func(j *job) bool {
		both := j.as(frontend.BothModels)
		return both.err != nil || both.unit != nil && (both.unit.StacksModels || j.unit.UsesOpenACC && !both.unit.UsesOpenACC)
	})
}

// programsAs returns the programs that are to have a reading. Those with no OpenACC have that of their flags.
func (s *modelSearch) programsAs(reading frontend.Reading) []*program {
	isWanted := func(j *job) bool {
		readings := s.readings[j.first]
		return slices.Contains(readings, reading) || len(readings) == 0 && reading == frontend.AsFlagsSay
	}
	return slices.DeleteFunc(s.partition(s.set.readAs(reading)), func(p *program) bool {
		return !slices.ContainsFunc(p.roots(), isWanted) || !s.complete(p, reading) || p.isEmptiedByReading()
	})
}

// complete reports whether all members are parsed under a reading, and has the others parsed.
func (s *modelSearch) complete(p *program, reading frontend.Reading) bool {
	complete := true
	for _, j := range p.members {
		complete = s.reread(j, reading) == j && complete
	}
	return complete
}

// model returns OpenMP for all but a program that offloads with OpenACC and not with OpenMP.
func (p *program) model() ir.Model {
	if p.has(func(j *job) bool { return j.unit.UsesOpenACC }) && !p.hasPragma(isActiveOpenMPOffload) {
		return ir.OpenACC
	}
	return ir.OpenMP
}

// isEmptiedByReading reports whether a program has lost its OpenACC to a reading, and has no OpenMP in its place.
// With host_data gone it would also seem to give the host's addresses to the device's libraries.
func (p *program) isEmptiedByReading() bool {
	hasLostOpenACC := func(j *job) bool {
		other := j.as(frontend.OnlyOpenACC)
		return !j.unit.OpenACCOn && (other.err != nil || other.unit != nil && other.unit.UsesOpenACC)
	}
	isLostHostData := func(pragma ir.Pragma) bool { return pragma.Name == "host_data" && pragma.Condition.Flag != "" }
	return p.has(hasLostOpenACC) && !p.hasPragma(isActiveOpenMPOffload) && (!p.hasPragma(isActiveOpenMP) || p.hasPragma(isLostHostData))
}

func (p *program) hasPragma(is func(ir.Pragma) bool) bool {
	return p.has(func(j *job) bool { return j.hasPragma(is) })
}

func isActiveOpenMP(pragma ir.Pragma) bool {
	return pragma.Model == ir.OpenMP && pragma.State != ir.Inactive
}

func isActiveOpenMPOffload(pragma ir.Pragma) bool { return isActiveOpenMP(pragma) && pragma.Offload }
