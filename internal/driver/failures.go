package driver

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"omplint/frontend"
	"omplint/internal/config"
	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/files"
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
	included := r.included()
	failed, unparsed := map[string]bool{}, map[string]bool{}
	var failures []*job
	for _, j := range r.jobs {
		switch {
		// A source that another includes need not stand alone.
		case j.err == nil || included[j.name] && !j.listed:
			continue
		case !j.optional:
			failures, failed[j.name] = append(failures, j), true
		case r.interestOf(j.path, j.project.config) == nothingToCheck:
			r.skip(j.name, skipReasonFor(j.project))
		default:
			r.noticeUnfit(j)
		}
		if !unparsed[j.name] {
			unparsed[j.name] = true
			summary.DirectivesWritten += len(r.preprocessorLines(j.path, offloadDirective))
		}
	}
	r.noticeFailures(failures)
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
	onlyExcluded := len(r.skipped) > 0 && len(r.targets) == 0 && len(r.paths) > 0
	if summary.FilesAnalysed+summary.FilesNotAnalysed == 0 && !r.request.Changed && !onlyExcluded {
		r.notice(finding.Error, ir.Span{}, "no C or C++ source was found to analyse", "check the paths, and exclude in "+config.FileName)
	}
}

// A failure is why a job was not parsed.
type failure struct {
	span          ir.Span
	cause, remedy string
	level         finding.Level
}

func (r *run) failureOf(j *job) failure {
	f := failure{span: ir.Span{File: j.name}, cause: j.err.Error(), level: r.failureLevel()}
	if errors.Is(j.err, errInternal) {
		f.remedy = coverage.ReportDefect
	}
	if parsing, ok := errors.AsType[*frontend.Error](j.err); ok {
		f.cause, f.remedy = parsing.Cause, parsing.Remedy
		if parsing.Span.IsValid() {
			f.span = r.names.span(parsing.Span)
		}
		if parsing.Kind == frontend.Unreadable && j.listed && !files.Exists(j.path) {
			f.remedy = "the compilation database lists it: generate the database again or, if the build makes the file, build first"
		}
		if parsing.Kind == frontend.MissingHeader {
			if dir := r.directoryOfMissingHeader(f.span); dir != "" {
				f.remedy = fmt.Sprintf("%s has a header of that name; %s", r.shown(dir), f.remedy)
			}
		}
	}
	if j.role == companion {
		f.level = finding.Warning
	}
	if languageOf(j.path) == header {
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

// noticeFailures gives one notice for each fault, since one header can stop a whole project.
func (r *run) noticeFailures(failed []*job) {
	stopped := map[failure][]*job{}
	for _, j := range failed {
		f := r.failureOf(j)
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
		if slices.ContainsFunc(jobs, func(j *job) bool { return j.brokenByChange }) {
			f.level = finding.Error
		}
		r.notice(f.level, f.span, subject+"not analysed"+inFlagSet(jobs[0])+": "+f.cause, f.remedy)
	}
}

// noticeUnfit is for a file that was only tried, being no part of the build as far as one can tell.
func (r *run) noticeUnfit(j *job) {
	f := r.failureOf(j)
	if j.borrows() {
		f.remedy = "check it with a build that compiles it, or exclude it in " + config.FileName
	}
	r.notice(finding.Warning, ir.Span{File: j.name}, "skipped: "+f.cause, f.remedy)
}

func (r *run) noticeBrokenPrograms(failed map[string]bool) {
	for _, p := range r.programs {
		if p.err != nil {
			r.notice(r.failureLevel(), ir.Span{File: p.members[0].name}, "this file's program was not analysed: "+p.err.Error(), coverage.ReportDefect)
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
