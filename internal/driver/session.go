// Package driver runs the analysis for the command line and the language server: it finds the
// files and their flags, parses them, checks each program, and applies the user's settings.
package driver

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"omplint/frontend"
	"omplint/internal/cache"
	"omplint/internal/config"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/report"
	"omplint/internal/toolchain"
	"omplint/rules"
)

// Options hold for a whole session. They take precedence over the configuration file.
type Options struct {
	// Version is omplint's.
	Version string
	// Dir is the absolute directory against which relative paths are resolved.
	Dir string
	// BuildDir holds compile_commands.json. If it is empty, a database is looked for near each file.
	BuildDir string
	// ConfigFile replaces the search for .omplint.toml.
	ConfigFile string
	// Flags are compiler flags for every file. With any, no database is looked for.
	Flags     []string
	Toolchain string
	LibClang  string
	Jobs      int
	NoCache   bool
	// CacheSize bounds the cache, in bytes. 0 takes the default.
	CacheSize int64
	NoPrune   bool
	// KeepUnits keeps parsed files in memory from one Check to the next.
	KeepUnits bool
}

// Request is one run.
type Request struct {
	// Paths are sources, headers and directories. With none, the whole database is checked.
	Paths []string
	// Overlay stands in for files on disk, by absolute path.
	Overlay map[string][]byte
	// Changed says that Paths are what someone edited, not what they asked to have checked. The rest
	// of their programs is then checked too, and a file with nothing to check is skipped.
	Changed bool
	// FirstLook says that Paths are checked alone only to be quick. Findings which claim that nothing in
	// the program does something are left out.
	FirstLook bool
	// Since is a git revision. The findings that the code already had there are left out.
	Since string
	// Effects asks for Result.Effects and for the report's Traffic.
	Effects bool
	// NotesByFile gives each file its own note for a cause that several share, as an editor needs.
	NotesByFile bool
	// Verbose asks for notices that say where each file's flags came from and what it was linked with.
	Verbose bool
	// Progress, if set, is called for each step that is done, one call at a time.
	Progress func(Progress)
}

// Progress says how far a run has come.
type Progress struct {
	Stage       Stage
	Done, Total int
}

// Stage is a part of a run.
type Stage uint8

// The stages, which count files and programs.
const (
	Parsing Stage = iota
	Checking
)

// Result is the outcome of a run.
type Result struct {
	// Report holds the findings of every program that the run touched, suppressed ones included.
	// A file that was not analysed has a notice, at level Error if the run is to fail for it.
	Report *report.Report
	// Effects say what each directive does.
	Effects []event.Effect
	// Checked lists the sources that were analysed and the user's headers that they include.
	Checked []string
	// Inputs lists the paths whose change may change the result, whether or not they exist.
	Inputs []string
	// SourceDirs lists the directories among Inputs that were searched for sources. In the others,
	// only a new build directory matters.
	SourceDirs []string
	// Ignored lists the files that were skipped because they are excluded or have nothing to check.
	Ignored []string
}

// Session holds what runs share: workers and caches. Configuration files and compilation
// databases are found from each run's files, and read again when they change.
type Session struct {
	options   Options
	cacheDir  string
	disk      *cache.Cache
	databases databaseCache
	units     *memo[*ir.Unit]
	outlines  *memo[outline]
	results   *memo[rules.Result]

	mu        sync.Mutex
	frontends map[frontend.Options]*frontend.Frontend
}

// Open starts a session. Clang is looked for when it is first needed.
func Open(options Options) (*Session, error) {
	if _, err := toolchain.Parse(options.Toolchain); err != nil {
		return nil, err
	}
	if options.Jobs < 1 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	s := &Session{options: options, frontends: map[frontend.Options]*frontend.Frontend{}}
	if !options.NoCache {
		s.cacheDir = cacheDir()
	}
	s.disk = cache.Open(s.cacheDir, cmp.Or(options.CacheSize, cache.DefaultLimit))
	s.units = newMemo[*ir.Unit](nil, options.KeepUnits)
	s.outlines = newMemo[outline](s.disk, options.KeepUnits)
	s.results = newMemo[rules.Result](s.disk, options.KeepUnits)
	return s, nil
}

// Close ends the session's workers, and trims the cache.
func (s *Session) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.frontends {
		f.Close()
	}
	clear(s.frontends)
	s.disk.Trim()
	return nil
}

func (s *Session) restWorkers() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.frontends {
		f.Rest()
	}
}

// Check analyses files. It is safe for concurrent use, and returns as soon as ctx is cancelled.
// It fails if nothing could be checked; for a fault in a configuration file the error is a
// *config.Error.
func (s *Session) Check(ctx context.Context, request Request) (*Result, error) {
	s.units.age()
	s.outlines.age()
	s.results.age()
	r, err := s.newRun(ctx, request)
	if err != nil {
		return nil, err
	}
	find := r.findings
	if request.Since != "" {
		find = r.findingsSince
	}
	out, err := find()
	if err != nil {
		return nil, err
	}
	return r.conclude(out), nil
}

// Lower returns the IR of the files that paths name, once for each way in which they are compiled.
func (s *Session) Lower(ctx context.Context, paths []string) ([]*ir.Unit, error) {
	r, err := s.newRun(ctx, Request{Paths: paths})
	if err != nil {
		return nil, err
	}
	return r.lower()
}

// ClangVersion names the libclang in use, once it has been seen to parse a file.
func (s *Session) ClangVersion(ctx context.Context) (string, error) {
	f, err := s.frontend(config.Limits{})
	if err != nil {
		return "", err
	}
	const empty = "/empty.c"
	_, err = f.Parse(ctx, frontend.Command{File: empty, Dir: "/"}, frontend.Overlay{empty: []byte("\n")})
	return f.Version(), err
}

// Toolkit describes the headers that serve CUDA or HIP where a command names none, or returns "" if
// omplint's own declarations do.
func (s *Session) Toolkit(dialect ir.Dialect) (string, error) {
	f, err := s.frontend(config.Limits{})
	if err != nil {
		return "", err
	}
	return f.Toolkit(dialect), nil
}

// frontend returns the one frontend for all projects with the same limits.
func (s *Session) frontend(limits config.Limits) (*frontend.Frontend, error) {
	options := frontend.Options{
		LibClang:    s.options.LibClang,
		Jobs:        s.options.Jobs,
		Timeout:     limits.ParseTime,
		MaxFileSize: limits.FileSize,
		CacheDir:    s.cacheDir,
		CacheSize:   s.options.CacheSize,
		Editor:      s.options.KeepUnits,
		NoPrune:     s.options.NoPrune,
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frontends[options] == nil {
		f, err := frontend.Open(options)
		if err != nil {
			return nil, err
		}
		s.frontends[options] = f
	}
	return s.frontends[options], nil
}
