package driver

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/internal/config"
	"omplint/internal/event"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

func (r *run) notice(level finding.Level, span ir.Span, message, help string) {
	r.notices = append(r.notices, report.Notice{Level: level, Span: span, Message: message, Help: help})
}

// A skipReason says why a file is left alone without that being a failure.
type skipReason string

const (
	isExcluded      skipReason = "excluded by " + config.FileName
	isGPUSource     skipReason = "CUDA and HIP sources are not read"
	hasNothing      skipReason = "nothing to check"
	isUnlistedEmpty skipReason = "not in the compilation database, and nothing to check"
)

func skipReasonFor(p *project) skipReason {
	if p.database != nil && p.database.ListsFiles() {
		return isUnlistedEmpty
	}
	return hasNothing
}

func (r *run) skip(name string, reason skipReason) { r.skipped[name] = reason }

// maxSkipNotices is how many files are named, for each reason, before the rest are only counted.
const maxSkipNotices = 3

func (r *run) noticeSkipped() {
	included := r.included()
	byReason := map[skipReason][]string{}
	for _, name := range slices.Sorted(maps.Keys(r.skipped)) {
		if reason := r.skipped[name]; !included[name] || reason == isExcluded {
			byReason[reason] = append(byReason[reason], name)
		}
	}
	for reason, names := range byReason {
		if len(names) > maxSkipNotices && !r.request.Verbose {
			r.notice(finding.Note, ir.Span{File: names[0]}, fmt.Sprintf("skipped, with %d more files: %s", len(names)-1, reason), "")
			continue
		}
		for _, name := range names {
			r.notice(finding.Note, ir.Span{File: name}, "skipped: "+string(reason), "")
		}
	}
}

const reportDefect = "this is a defect in omplint; please report it with the file and its flags"

func (r *run) noticeBounds() {
	for _, p := range r.programs {
		for _, cutoff := range p.result.Cutoffs {
			span := r.names.span(cutoff.Span)
			switch {
			case cutoff.Bound == event.InternalError:
				r.notice(r.failureLevel(), span, fmt.Sprintf("not analysed: internal error in '%s'", cutoff.Function), reportDefect)
			case r.request.Changed && !r.concerns(span.File), r.excluded(span.File):
			case cutoff.Bound == event.DepthBound:
				r.notice(finding.Note, span, fmt.Sprintf("'%s' was analysed apart from its callers: calls nest too deeply", cutoff.Function),
					"raise call-depth under [limits] in "+config.FileName)
			default:
				r.notice(finding.Note, span, fmt.Sprintf("the analysis of '%s' was cut short at the limit on steps", cutoff.Function),
					"raise steps under [limits] in "+config.FileName)
			}
		}
	}
}

func (r *run) noticeCommands() {
	for _, j := range r.jobs {
		origin := "no compilation database"
		switch {
		case j.borrows():
			origin = "flags borrowed from " + r.shown(j.entry.File)
		case j.entry != nil:
			origin = "flags from " + r.shown(j.project.database.Path)
		}
		if path := j.project.config.Path; path != "" {
			origin += ", settings from " + r.shown(path)
		}
		if j.command.Toolchain != "" {
			origin += ", toolchain " + j.command.Toolchain
		}
		r.notice(finding.Note, ir.Span{File: j.name}, origin+inFlagSet(j)+": "+shellquote.Join(j.command.Args...), "")
	}
	for _, p := range r.programs {
		var others []string
		for _, j := range p.members[1:] {
			others = append(others, r.shown(j.name))
		}
		if slices.Sort(others); len(others) > 0 {
			r.notice(finding.Note, ir.Span{File: p.members[0].name}, "one program with "+strings.Join(others, ", "), "")
		}
	}
}

func inFlagSet(j *job) string {
	if j.flagSet == "" {
		return ""
	}
	return fmt.Sprintf(" (flag set %q)", j.flagSet)
}

// shown is a path as a message spells it.
func (r *run) shown(path string) string {
	name := filepath.Join(r.names.of(filepath.Dir(path)), filepath.Base(path))
	if relative, ok := files.Below(r.options.Dir, name); ok {
		return relative
	}
	return name
}
