package driver

import (
	"errors"
	"fmt"
	"slices"

	"omplint/frontend"
	"omplint/internal/config"
	"omplint/internal/event"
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

// countFiles says which files were analysed, and why the others were not.
func (r *run) countFiles(summary *report.Summary) {
	included, failed := r.included(), map[string]bool{}
	var companions []*job
	for _, j := range r.jobs {
		switch {
		// A source that another includes need not stand alone.
		case j.err == nil || included[j.name] && !j.listed:
			continue
		case j.optional && languageOf(j.path).isSource() && r.interestOf(j.path, j.project.config) == nothingToCheck:
			r.skip(j.name, skipReasonFor(j.project))
			continue
		case j.role == companion:
			companions = append(companions, j)
		case j.optional:
			r.notices = append(r.notices, r.failure(j, finding.Warning))
		default:
			r.notices = append(r.notices, r.failure(j, r.failureLevel()))
		}
		if !failed[j.name] {
			failed[j.name] = true
			summary.DirectivesWritten += len(r.preprocessorLines(j.path, offloadDirective))
		}
	}
	r.noticeCompanions(companions)
	r.noticeBrokenPrograms(failed)

	done := map[string]bool{}
	for _, j := range r.analysed() {
		if !failed[j.name] {
			done[j.name] = true
		}
		if languageOf(j.path) == header {
			r.notice(finding.Note, ir.Span{File: j.name}, "no analysed source includes this header, so it was checked by itself", "")
		}
	}
	for _, t := range r.targets {
		if t.named && included[t.name] && !failed[t.name] {
			done[t.name] = true
		}
	}
	summary.FilesAnalysed, summary.FilesNotAnalysed = len(done), len(failed)+len(r.refused)
	if len(r.jobs) == 0 && len(r.refused) == 0 && !r.request.Changed && !r.onlyExcluded() {
		r.notice(finding.Error, ir.Span{}, "no C or C++ source was found to analyse", "check the paths, and exclude in "+config.FileName)
	}
}

func (r *run) onlyExcluded() bool {
	return len(r.skipped) > 0 && len(r.targets) == 0 && len(r.paths) > 0
}

// failure words why a job was not parsed.
func (r *run) failure(j *job, level finding.Level) report.Notice {
	n := report.Notice{Level: level, Span: ir.Span{File: j.name}}
	subject, cause := "", j.err.Error()
	if errors.Is(j.err, errInternal) {
		n.Help = reportDefect
	}
	if failure, ok := errors.AsType[*frontend.Error](j.err); ok {
		cause, n.Help = failure.Cause, failure.Remedy
		if failure.Span.IsValid() {
			n.Span = r.names.span(failure.Span)
		}
		if n.Span.File != j.name {
			subject = r.shown(j.name) + " was "
		}
		if !j.listed && j.entry != nil && j.project.database.ListsFiles() {
			cause += fmt.Sprintf(" (the file is not in the compilation database, and got the flags of %s)", r.shown(j.entry.File))
		}
	}
	if languageOf(j.path) == header {
		cause = "no analysed source includes this header, and it cannot stand alone: " + cause
		n.Help = "check it together with a source that includes it"
	}
	n.Message = subject + "not analysed" + inFlagSet(j) + ": " + cause
	return n
}

// noticeCompanions gives one notice for all, since they are not what the user is working on.
func (r *run) noticeCompanions(failed []*job) {
	if len(failed) == 0 {
		return
	}
	n := r.failure(failed[0], finding.Warning)
	if len(failed) > 1 {
		n.Message += fmt.Sprintf("; nor were %d more files of the program", len(failed)-1)
	}
	r.notices = append(r.notices, n)
}

func (r *run) noticeBrokenPrograms(failed map[string]bool) {
	for _, p := range r.programs {
		if p.err != nil {
			r.notice(r.failureLevel(), ir.Span{File: p.members[0].name}, "this file's program was not analysed: "+p.err.Error(), reportDefect)
		}
		for _, j := range p.members {
			if p.err != nil || slices.ContainsFunc(p.result.Cutoffs, func(c event.Cutoff) bool {
				return c.Bound == event.InternalError && r.names.of(c.Span.File) == j.name
			}) {
				failed[j.name] = true
			}
		}
	}
}
