package driver

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/frontend"
	"omplint/internal/config"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

func (r *run) notice(level finding.Level, span ir.Span, message, help string) {
	r.notices = append(r.notices, report.Notice{Level: level, Span: span, Message: message, Help: help})
}

// foldOf returns the key under which notes with the same cause are folded into one: their file, or ""
// to fold them across files.
func (r *run) foldOf(span ir.Span) string {
	if r.request.NotesByFile || r.request.Verbose {
		return span.File
	}
	return ""
}

func sortedNotices(notices []report.Notice) []report.Notice {
	notices = slices.Clone(notices)
	// The gravest come last, where a terminal leaves them in sight.
	slices.SortFunc(notices, func(a, b report.Notice) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), a.Span.Compare(b.Span), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Help, b.Help))
	})
	return slices.Compact(notices)
}

// A skipReason says why a file is left alone without that being a failure.
type skipReason string

const (
	isExcluded        skipReason = "excluded by " + config.FileName
	hasNothing        skipReason = "nothing to check"
	isUnlistedEmpty   skipReason = "not in the compilation database, and nothing to check"
	isUnlistedOpenACC skipReason = "not in the compilation database, whose flags leave its OpenACC off"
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
		origin += [...]string{
			frontend.BothModels: ", as OpenACC with OpenMP", frontend.OnlyOpenACC: ", as OpenACC", frontend.OnlyOpenMP: ", as OpenMP",
		}[j.command.Reading]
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
