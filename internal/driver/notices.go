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

// noticeBounds gives one notice for each program and bound, since a cut in one function brings
// cuts in its callers.
func (r *run) noticeBounds() {
	for _, p := range r.programs {
		byBound := map[event.Bound][]event.Cutoff{}
		for _, cutoff := range p.result.Cutoffs {
			cutoff.Span = r.names.span(cutoff.Span)
			if cutoff.Bound == event.InternalError {
				r.notice(r.failureLevel(), cutoff.Span, fmt.Sprintf("not analysed: internal error in '%s'", cutoff.Function), reportDefect)
			} else if !r.excluded(cutoff.Span.File) && (!r.request.Changed || r.concerns(cutoff.Span.File)) {
				byBound[cutoff.Bound] = append(byBound[cutoff.Bound], cutoff)
			}
		}
		for _, cutoffs := range byBound {
			size := len(cutoffs)
			if r.request.Verbose {
				size = 1
			}
			for group := range slices.Chunk(cutoffs, size) {
				r.noticeCutoffs(group)
			}
		}
	}
}

func (r *run) noticeCutoffs(cutoffs []event.Cutoff) {
	first := cutoffs[0]
	subject, limit := "'"+first.Function+"'", "steps"
	if first.Bound == event.DepthBound {
		limit = "call-depth"
	}
	help := fmt.Sprintf("raise %s under [limits] in %s", limit, config.FileName)
	if len(cutoffs) > 1 {
		subject, help = fmt.Sprintf("%s and %d more", subject, len(cutoffs)-1), help+"; --verbose names each function"
	}
	r.notice(finding.Note, first.Span, fmt.Sprintf("the analysis of %s was cut short at the limit on %s", subject, limit), help)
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
