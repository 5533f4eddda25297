package driver

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"omplint/frontend"
	"omplint/internal/config"
	"omplint/internal/coverage"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// refuse records that a path which was asked for cannot even be looked at.
func (r *run) refuse(path, cause, remedy string) {
	r.refused[path] = true
	r.notice(finding.Error, ir.Span{File: path}, "not analysed: "+cause, remedy)
}

// judgesChangeOnly reports whether the run may fail only for what a change brought, as a commit
// hook must: a missing header or a defect of ours is not the committer's fault.
func (r *run) judgesChangeOnly() bool { return r.request.Changed && r.request.Since != "" }

func (r *run) failureLevel() finding.Level {
	if r.judgesChangeOnly() {
		return finding.Warning
	}
	return finding.Error
}

// A failure is why a job was not parsed.
type failure struct {
	span                ir.Span
	fate, cause, remedy string
	level               finding.Level
	lostWork, tolerated bool
	// anywhere says that the cause is the same wherever it is met, so that one notice serves all places.
	anywhere bool
}

const notAnalysed = "not analysed"

func (r *run) failureOf(j *job) failure {
	f := failure{span: ir.Span{File: j.name}, fate: notAnalysed, cause: j.err.Error(), level: r.failureLevel(), lostWork: true}
	if errors.Is(j.err, errInternal) {
		f.remedy = coverage.ReportDefect
	}
	if parsing, ok := errors.AsType[*frontend.Error](j.err); ok {
		f.cause, f.remedy = parsing.Cause, parsing.Remedy
		if parsing.Span.IsValid() {
			f.span = r.names.span(parsing.Span)
		}
		if parsing.Kind == frontend.Unreadable && isYetToBeMade(j) {
			f.cause = "the compilation database lists this file, but it does not exist"
			f.remedy = "if the build generates it, build first; if it was removed, generate the database again"
		}
		f.anywhere = lacksToolkit(j.err) || parsing.Kind == frontend.MissingHeader && languageOf(j.path).isGPU()
		if parsing.Kind == frontend.MissingHeader {
			if dir := r.directoryOfMissingHeader(f.span); dir != "" {
				f.remedy = fmt.Sprintf("%s has a header of that name; %s", r.shown(dir), f.remedy)
			}
		}
	}
	if j.role == companion {
		f.level = finding.Warning
	}
	if languageOf(j.path).isHeader() {
		f.cause = "no analysed source includes this header, and it cannot stand alone: " + f.cause
		f.remedy = "check it together with a source that includes it"
	} else if j.borrows() {
		f.cause += fmt.Sprintf(" (the file is not in the compilation database, and got the flags of %s)", r.shown(j.entry.File))
	} else if len(r.options.Flags) > 0 && j.entry == nil {
		if unused := r.searchDatabase(filepath.Dir(j.path)); unused != "" {
			f.remedy = fmt.Sprintf(`flags after "--" replace the compilation database; to add them to it, also give -p %s`, r.shown(filepath.Dir(unused)))
		}
	}
	return f
}

func (r *run) toleratedFailureOf(j *job) failure {
	f := r.failureOf(j)
	f.level, f.tolerated = finding.Warning, true
	return f
}

// failureAsOpenACCOf is for a file that was analysed as OpenMP. No flag has asked for more, so the run does not fail.
func (r *run) failureAsOpenACCOf(j *job) failure {
	f := r.failureOf(j)
	f.level, f.fate = finding.Warning, "analysed as OpenMP, but not as OpenACC"
	return f
}

// harmlessFailureOf is for a file with too little to check for the run to fail.
func (r *run) harmlessFailureOf(j *job, stake interest) failure {
	f := r.failureOf(j)
	f.level, f.fate, f.lostWork = finding.Warning, "skipped", false
	if callee := r.offloadingCalleeOf(j); callee != "" {
		f.fate, f.lostWork = fmt.Sprintf("skipped, so faults around calls of '%s' may be missed", callee), true
	} else if stake == usesGPU {
		f.fate, f.lostWork = "skipped, so faults in its use of CUDA or HIP may be missed", true
	} else if !isYetToBeMade(j) {
		f.fate += ", with nothing to check in sight"
	}
	return f
}

// unfitFailureOf is for a file that was only tried, being no part of the build as far as one can tell.
func (r *run) unfitFailureOf(j *job) failure {
	f := r.failureOf(j)
	f.level, f.fate, f.span = finding.Warning, "skipped", ir.Span{File: j.name}
	if j.borrows() {
		f.remedy = "check it with a build that compiles it, or exclude it in " + config.FileName
	}
	return f
}

// kindOf returns what the failures that share a notice have in common.
func (r *run) kindOf(f failure) failure {
	if f.anywhere {
		f.span = ir.Span{File: r.foldOf(f.span)}
	}
	return f
}

type failedJob struct {
	*job
	failure
}

// foldCompanions words all failures like the gravest if many files that nobody asked for have failed, so
// that they share a notice. A hook or an editor would otherwise bury the edited file's messages.
func (r *run) foldCompanions(failed []failedJob) []failedJob {
	var gravest *failedJob
	distinct := map[failure]bool{}
	for i, f := range failed {
		if f.role == companion {
			if distinct[r.kindOf(f.failure)] = true; gravest == nil || f.lostWork && !gravest.lostWork {
				gravest = &failed[i]
			}
		}
	}
	if len(distinct) <= maxSkipNotices || r.request.Verbose {
		return failed
	}
	folded := gravest.failure
	folded.fate = "not parsed, for this and other causes (-v lists them)"
	all := []failedJob{{gravest.job, folded}}
	for _, f := range failed {
		if f.role == companion {
			f.failure = folded
		}
		all = append(all, f)
	}
	return all
}

// noticeFailures gives one notice for each fault, since one header can stop a whole project.
func (r *run) noticeFailures(failed []failedJob) {
	stopped, firstPlace := map[failure][]*job{}, map[failure]ir.Span{}
	for _, each := range failed {
		j, f := each.job, each.failure
		if kind := r.kindOf(f); kind != f {
			firstPlace[kind] = cmp.Or(firstPlace[kind], f.span)
			f.span = firstPlace[kind]
		}
		if !slices.ContainsFunc(stopped[f], func(k *job) bool { return k.name == j.name }) {
			stopped[f] = append(stopped[f], j)
		}
	}
	for f, jobs := range stopped {
		subject := ""
		switch first := jobs[0]; {
		case len(jobs) == 2:
			subject = fmt.Sprintf("%s and %s were ", r.shown(first.name), r.shown(jobs[1].name))
		case len(jobs) > 2:
			subject = fmt.Sprintf("%s and %d more files were ", r.shown(first.name), len(jobs)-1)
		case f.span.File != first.name:
			subject = r.shown(first.name) + " was "
		}
		if f.anywhere && len(jobs) > 2 && !r.request.Verbose && !r.request.NotesByFile {
			f.cause += " (-v lists the files)"
		}
		if f.fate == notAnalysed && slices.ContainsFunc(jobs, func(j *job) bool { return j.brokenByChange }) {
			f.level = finding.Error
		}
		message := subject + f.fate + inFlagSet(jobs[0]) + ": " + f.cause
		r.notices = append(r.notices, report.Notice{
			Level: f.level, Span: f.span, Message: message, Help: f.remedy, LostWork: f.lostWork, Tolerated: f.tolerated,
		})
	}
}
