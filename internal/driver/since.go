package driver

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"omplint/frontend"
	"omplint/internal/coverage"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
	"omplint/internal/revision"
)

// past is the work tree at an earlier commit. Its text is laid over today's, so that today's
// database, configuration and generated headers serve it. A nil *past is today.
type past struct {
	*revision.Change
	// committing holds the files of a commit, if the request is one: other untracked files are
	// then no part of the change.
	committing map[string]*target
	// today holds the programs of the work tree, as they were analysed.
	today []*program
	// focus, if set, names the files whose functions a large program runs in place of those around the edit.
	focus map[string]bool
}

func (p *past) lacks(name string) bool {
	if p == nil {
		return false
	}
	path := files.Real(name)
	return p.Added[path] || p.Untracked[path] && p.Old[path] == nil && (p.committing == nil || p.committing[name] != nil)
}

func (p *past) movedFrom(name string) (string, bool) {
	if p == nil {
		return "", false
	}
	before, ok := p.MovedFrom[files.Real(name)]
	return before, ok
}

// deletedBeside returns the sources that have been deleted from the directories of a program's.
func (r *run) deletedBeside(members []*choice) []*choice {
	if r.past == nil {
		return nil
	}
	var deleted []*choice
	for _, path := range r.past.Deleted {
		name := r.names.of(path)
		i := slices.IndexFunc(members, func(c *choice) bool { return filepath.Dir(r.names.of(c.path)) == filepath.Dir(name) })
		if i >= 0 && languageOf(name).isSource() {
			deleted = append(deleted, unlistedChoice(name, members[i].project, companion))
		}
	}
	return deleted
}

// findingsSince checks the work tree, and then leaves out what the code already had.
func (r *run) findingsSince() (*report.Report, error) {
	repository, err := revision.Open(r.ctx, r.options.Dir, r.request.Since)
	if err != nil {
		return nil, err
	}
	out, err := r.findings()
	if err != nil || len(r.jobs) == 0 {
		return out, err
	}
	// What git does not watch would pass for unchanged, and its findings for old.
	asked := slices.DeleteFunc(slices.Clone(r.paths), repository.Holds)
	if !slices.ContainsFunc(r.jobs, func(j *job) bool { return repository.Holds(j.path) }) {
		asked = append(asked, r.jobs[0].name)
	}
	if len(asked) > 0 {
		return nil, fmt.Errorf("--diff: %s is outside this git work tree; run omplint in the one that holds it", r.shown(asked[0]))
	}
	checked := map[string]bool{}
	for _, name := range r.checked() {
		checked[files.Real(name)] = true
	}
	changes, err := repository.Changes(r.ctx, func(path string) bool { return checked[path] || languageOf(path) != otherLanguage })
	if err != nil {
		return nil, err
	}

	var pasts []*past
	for _, change := range changes {
		p := &past{Change: change, today: r.programs}
		if r.request.Changed {
			p.committing = r.targetsByName
		}
		pasts = append(pasts, p)
		// Most changes bring no finding, and then the past need not be analysed.
		if len(out.Results) > 0 || r.judgesChangeOnly() && len(r.syntaxErrors()) > 0 {
			if err := r.excuse(out, p); err != nil {
				return nil, err
			}
		}
	}
	r.noticeChangedDirectives(pasts)
	if len(r.paths) == 0 && len(changes) > 0 {
		r.noticeChangedOutsiders(changes[0], checked)
	}
	return out, nil
}

// excuse takes from out the findings that the past has too.
func (r *run) excuse(out *report.Report, p *past) error {
	earlier, faults, err := r.checkPast(p)
	if err != nil {
		return err
	}
	baseline := report.NewBaseline(faults)
	Excuse(out, baseline)

	// An edit can lead to an old fault in another file, as a new call does. In a large program no path
	// of the past went there, so those files get a run of their own.
	restsOnPaths := slices.ContainsFunc(r.programs, func(today *program) bool { return today.result.FaultsOnPaths })
	if focus := r.uneditedFilesOf(out.Results); len(focus) > 0 && restsOnPaths && slices.ContainsFunc(earlier.programs, (*program).isFocused) {
		refocused := *p
		refocused.focus = focus
		if _, faults, err = r.checkPast(&refocused); err != nil {
			return err
		}
		Excuse(out, report.NewBaseline(baseline.Fresh(faults, out.Root)))
	}
	r.compareFailures(earlier, out)
	return nil
}

// checkPast repeats the request on an earlier commit. It leaves out the suppressed faults, since one
// whose suppression the change removed is new.
func (r *run) checkPast(p *past) (earlier *run, faults []report.Result, err error) {
	request := r.request
	request.Overlay, request.Paths = p.Old, slices.Concat(request.Paths, r.standInsForAdded(p))
	for _, path := range p.Deleted {
		if name := r.names.of(path); languageOf(name).isSource() && r.inRequestedDirectory(name) {
			request.Paths = append(request.Paths, name)
		}
	}
	if earlier, err = r.session.newRun(r.ctx, request); err != nil {
		return nil, nil, err
	}
	earlier.past, earlier.symbols, earlier.known = p, r.symbols, r.unitsByKey()
	before, err := earlier.findings()
	if err != nil {
		return nil, nil, err
	}
	for _, old := range before.Results {
		if old.Suppression == nil {
			faults = append(faults, old.Faults()...)
		}
	}
	return earlier, faults, nil
}

// standInsForAdded returns an older source of each program whose edited sources are all new. Nothing else
// would lead to that program in the past, and all its findings would count as new.
func (r *run) standInsForAdded(p *past) (names []string) {
	if !r.request.Changed || len(r.paths) == 0 {
		return nil
	}
	isOlder := func(j *job) bool { return !p.lacks(j.name) }
	for _, today := range r.programs {
		if today.has(func(j *job) bool { return j.role > companion && isOlder(j) }) {
			continue
		}
		if i := slices.IndexFunc(today.members, isOlder); i >= 0 {
			names = append(names, today.members[i].name)
		}
	}
	return names
}

// uneditedFilesOf returns the files, beside those of the request, that the paths of some findings go through.
func (r *run) uneditedFilesOf(results []report.Result) map[string]bool {
	names := map[string]bool{}
	for _, result := range results {
		if result.Suppression != nil {
			continue
		}
		names[result.Span.File] = true
		for _, step := range result.Steps {
			names[step.Span.File] = true
		}
	}
	maps.DeleteFunc(names, func(name string, _ bool) bool { return name == "" || r.concerns(name) })
	return names
}

func (r *run) syntaxErrors() []*job {
	return slices.DeleteFunc(slices.Clone(r.jobs), func(j *job) bool {
		return !isOfKind(j.err, frontend.Syntax) || j.optional || j.role == companion || r.isTolerated(j)
	})
}

// compareFailures fails a commit that breaks a file, and says where the comparison was blind.
func (r *run) compareFailures(earlier *run, out *report.Report) {
	parsed := func(by *run, j *job) bool {
		return slices.ContainsFunc(by.jobs, func(k *job) bool { return k.name == j.name && k.flagSet == j.flagSet && k.err == nil })
	}
	for _, j := range r.syntaxErrors() {
		j.brokenByChange = j.brokenByChange || parsed(earlier, j)
	}
	for _, j := range earlier.jobs {
		if j.err != nil && len(out.Results) > 0 && parsed(r, j) {
			r.notice(finding.Note, ir.Span{File: j.name}, "this file cannot be analysed as it was at "+r.request.Since+", so all its findings count as new", "")
		}
	}
}

// noticeChangedDirectives points out what the change wrote and the run could not see.
func (r *run) noticeChangedDirectives(pasts []*past) {
	for _, d := range r.directives {
		if !d.omitted() {
			continue
		}
		file := r.sources.File(d.span.File)
		text := withoutLayout([]byte(file.Text(d.span)))
		if !slices.ContainsFunc(pasts, func(p *past) bool {
			old, edited := p.Old[files.Real(d.span.File)]
			return !p.lacks(d.span.File) &&
				(!edited || bytes.Count(withoutLayout(old), text) >= bytes.Count(withoutLayout(file.Content()), text))
		}) {
			r.notices = append(r.notices, groupNotice(finding.Warning, "this changed directive is", coverage.Group{d.item()}))
		}
	}
}

// noticeChangedOutsiders points out changed offload code that a run on a whole database misses,
// as it does if the database is of a CPU build.
func (r *run) noticeChangedOutsiders(change *revision.Change, checked map[string]bool) {
	for _, path := range slices.Concat(slices.Collect(maps.Keys(change.Old)), slices.Collect(maps.Keys(change.Added))) {
		name := r.names.of(path)
		if !IsCode(path) || checked[path] || r.excluded(name) ||
			slices.ContainsFunc(r.jobs, func(j *job) bool { return j.name == name }) {
			continue
		}
		if !bytes.Equal(r.text(name), change.Old[path]) && r.seemsToOffload(name) {
			holds := "has directives"
			if !r.spellsDirective(name) {
				holds = "uses CUDA or HIP"
			}
			r.notice(finding.Warning, ir.Span{File: name}, "this changed file "+holds+", but was not analysed: the compilation database does not reach it",
				"name it, or a directory above it, after -p BUILD_DIR")
		}
	}
}

// withoutLayout drops all white space but for the line ends that end a directive, and ends in one.
func withoutLayout(text []byte) []byte {
	text = bytes.Map(func(r rune) rune {
		if r == ' ' || r == '\t' || r == '\r' {
			return -1
		}
		return r
	}, text)
	return append(bytes.ReplaceAll(text, []byte("\\\n"), nil), '\n')
}
