package driver

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"omplint/frontend"
	"omplint/internal/compdb"
	"omplint/internal/config"
	"omplint/internal/files"
	"omplint/internal/glance"
	"omplint/internal/ir"
	"omplint/internal/link"
	"omplint/internal/report"
	"omplint/internal/source"
	"omplint/rules"
)

// A run is one request on its way: plan, parse, link, analyse, gather. Only what inParallel
// and parseEdited start runs concurrently, and each touches no more than its own jobs or program.
type run struct {
	ctx     context.Context
	session *Session
	options Options
	request Request
	past    *past // nil unless the run looks at an earlier commit

	root    string
	paths   []string
	flags   []string
	ruleIDs []string
	names   *names
	overlay map[string][]byte
	sources *source.Files

	// What was looked up, so that each is read once.
	inputs       map[string]bool
	sourceDirs   map[string]bool
	exists       map[string]bool
	lines        map[string]glance.Lines
	words        map[string]*glance.Names
	withOpenMP   map[string]bool
	withOpenACC  map[string]bool
	surroundings map[string]surroundings
	tops         map[string]string
	configs      map[string]*config.Config
	searched     map[string]string
	databases    map[string]*compdb.Database
	includers    map[*compdb.Database]map[string][]*compdb.Entry
	projectFiles []string
	digests      sync.Map // of the files' texts, by path

	directories   []string
	targets       []*target
	targetsByName map[string]*target
	jobs          []*job
	jobsByCommand map[string]*job
	jobsByChoice  map[choiceKey]*job
	jobsMade      int
	// known holds the units of the run that this one is compared with.
	known      map[frontend.Key]*unit
	symbols    *link.Table
	linkSets   []linkSet
	programs   []*program
	directives []directive
	// leftOut holds the large programs that link an edited file and were not analysed.
	leftOut []*program

	skipped map[string]skipReason
	refused map[string]bool
	notices []report.Notice
}

func (s *Session) newRun(ctx context.Context, request Request) (*run, error) {
	flags, err := compdb.ExpandResponseFiles(s.options.Flags, s.options.Dir)
	if err != nil {
		return nil, err
	}
	r := &run{
		ctx: ctx, session: s, options: s.options, request: request,
		root:          files.RepositoryRoot(s.options.Dir),
		flags:         compdb.Anchor(flags, s.options.Dir),
		overlay:       map[string][]byte{},
		inputs:        map[string]bool{},
		sourceDirs:    map[string]bool{},
		exists:        map[string]bool{},
		lines:         map[string]glance.Lines{},
		words:         map[string]*glance.Names{},
		withOpenMP:    map[string]bool{},
		withOpenACC:   map[string]bool{},
		surroundings:  map[string]surroundings{},
		tops:          map[string]string{},
		configs:       map[string]*config.Config{},
		searched:      map[string]string{},
		databases:     map[string]*compdb.Database{},
		includers:     map[*compdb.Database]map[string][]*compdb.Entry{},
		targetsByName: map[string]*target{},
		jobsByCommand: map[string]*job{},
		jobsByChoice:  map[choiceKey]*job{},
		symbols:       &link.Table{},
		skipped:       map[string]skipReason{},
		refused:       map[string]bool{},
	}
	for _, rule := range rules.All() {
		r.ruleIDs = append(r.ruleIDs, rule.ID)
	}
	for _, path := range request.Paths {
		r.paths = append(r.paths, files.Abs(s.options.Dir, path))
	}
	// pre-commit shuffles its arguments, and their order must not show.
	slices.Sort(r.paths)
	r.names = newNames(append(slices.Clone(r.paths), r.root))
	for _, path := range slices.Sorted(maps.Keys(request.Overlay)) {
		for _, spelling := range []string{path, files.Real(path), r.names.of(path)} {
			r.overlay[spelling] = request.Overlay[path]
		}
	}
	r.sources = source.NewFiles(r.overlay)
	return r, nil
}

// findings plans, parses, links and analyses. The summary and most notices are left to conclude.
func (r *run) findings() (*report.Report, error) {
	if err := r.plan(); err != nil {
		return nil, err
	}
	if err := r.parseEdited(); err != nil {
		return nil, err
	}
	if err := r.tryEditedFirst(); err != nil {
		return nil, err
	}
	for jobs := r.jobs; len(jobs) > 0; jobs = r.planMissingFiles() {
		if err := r.parse(jobs); err != nil {
			return nil, err
		}
	}
	if err := r.parse(r.planLoneHeaders()); err != nil {
		return nil, err
	}
	if err := r.link(); err != nil {
		return nil, err
	}
	r.focusLargePrograms()
	// Idle workers would only add to the peak of memory.
	if !r.options.KeepUnits {
		r.session.restWorkers()
	}
	if err := r.analyse(); err != nil {
		return nil, err
	}
	return r.gather()
}

func (r *run) lower() ([]*ir.Unit, error) {
	if err := r.plan(); err != nil {
		return nil, err
	}
	if len(r.jobs) == 0 {
		r.planLoneHeaders()
	}
	if len(r.jobs) == 0 {
		if len(r.notices) > 0 {
			return nil, errors.New(r.notices[0].Span.File + ": " + r.notices[0].Message)
		}
		return nil, errors.New("there is no C or C++ source to dump")
	}
	if err := r.parse(r.jobs); err != nil {
		return nil, err
	}
	if err := r.link(); err != nil {
		return nil, err
	}
	var units []*ir.Unit
	for _, j := range r.jobs {
		if j.err != nil {
			return nil, j.err
		}
		unit, _, err := r.load(j)
		if err != nil {
			return nil, err
		}
		units = append(units, unit)
	}
	return units, nil
}

// inParallel does a stage's steps in order, as many at a time as there are jobs.
func (r *run) inParallel(stage Stage, total int, step func(i int)) error {
	var (
		mu         sync.Mutex
		next, done int
		workers    sync.WaitGroup
	)
	take := func(finished int) (int, bool) {
		mu.Lock()
		defer mu.Unlock()
		if done += finished; r.request.Progress != nil {
			r.request.Progress(Progress{stage, done, total})
		}
		next++
		return next - 1, next <= total && r.ctx.Err() == nil
	}
	for range min(r.options.Jobs, total) {
		workers.Go(func() {
			for i, ok := take(0); ok; i, ok = take(1) {
				step(i)
			}
		})
	}
	workers.Wait()
	return r.ctx.Err()
}
