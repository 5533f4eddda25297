package driver

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"omplint/frontend"
	"omplint/internal/config"
	"omplint/internal/coverage"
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
	included := r.included()
	lost := r.newLostWork()
	// A run that was asked for files and could parse none has failed, whatever they hold.
	mayPass := r.request.Changed || len(r.programs) > 0
	failed, skipped := map[string]bool{}, map[string]bool{}
	var failures, harmless []*job
	for _, j := range r.jobs {
		// A source that another includes need not stand alone.
		if j.err == nil || included[j.name] && !j.listed {
			continue
		}
		if !failed[j.name] && !skipped[j.name] {
			summary.DirectivesWritten += r.linesOf(j.name).Offloads
		}
		switch {
		case mayPass && r.wasSeen(j) && !lost.in(j):
			harmless, skipped[j.name] = append(harmless, j), true
		case j.optional:
			skipped[j.name] = true
			r.noticeUnfit(j)
		default:
			failures, failed[j.name] = append(failures, j), true
		}
	}
	r.noticeFailures(failures, false)
	r.noticeFailures(harmless, true)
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
	maps.DeleteFunc(skipped, func(name string, _ bool) bool { return failed[name] })
	summary.FilesAnalysed, summary.FilesNotAnalysed, summary.FilesSkipped = len(done), len(failed)+len(r.refused), len(skipped)
	onlyExcluded := len(r.skipped) > 0 && len(r.targets) == 0 && len(r.paths) > 0
	if summary.FilesAnalysed+summary.FilesNotAnalysed == 0 && !r.request.Changed && !onlyExcluded {
		r.notice(finding.Error, ir.Span{}, "no C or C++ source was found to analyse", "check the paths, and exclude in "+config.FileName)
	}
}

// wasSeen reports whether a glance tells what a failed job holds: it is C or C++ that can be read, or
// a source that the build has yet to make.
func (r *run) wasSeen(j *job) bool {
	language := languageOf(j.path)
	return isYetToBeMade(j) || (language.isSource() || language == header) && r.text(j.path) != nil
}

func isYetToBeMade(j *job) bool {
	_, err := os.Lstat(j.path)
	return j.listed && errors.Is(err, fs.ErrNotExist)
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
		if parsing.Kind == frontend.Unreadable && isYetToBeMade(j) {
			f.cause = "the compilation database lists this file, but it does not exist"
			f.remedy = "if the build generates it, build first; if it was removed, generate the database again"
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
// A harmless failure is that of a file with nothing to check.
func (r *run) noticeFailures(failed []*job, harmless bool) {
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
		fate := "not analysed"
		if harmless {
			f.level, fate = finding.Warning, "skipped"
			if !isYetToBeMade(jobs[0]) {
				fate += ", with nothing to check in sight"
			}
		} else if slices.ContainsFunc(jobs, func(j *job) bool { return j.brokenByChange }) {
			f.level = finding.Error
		}
		message := subject + fate + inFlagSet(jobs[0]) + ": " + f.cause
		r.notices = append(r.notices, report.Notice{Level: f.level, Span: f.span, Message: message, Help: f.remedy, LostWork: !harmless})
	}
}

// noticeUnfit is for a file that was only tried, being no part of the build as far as one can tell.
func (r *run) noticeUnfit(j *job) {
	f := r.failureOf(j)
	if j.borrows() {
		f.remedy = "check it with a build that compiles it, or exclude it in " + config.FileName
	}
	r.notices = append(r.notices, report.Notice{Level: finding.Warning, Span: ir.Span{File: j.name}, Message: "skipped: " + f.cause, Help: f.remedy, LostWork: true})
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
