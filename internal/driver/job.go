package driver

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"omplint/frontend"
	"omplint/internal/cache"
	"omplint/internal/compdb"
	"omplint/internal/config"
	"omplint/internal/files"
)

// A job is one source under one set of flags, and what became of it.
type job struct {
	choice
	number  int
	name    string
	flagSet string
	command frontend.Command

	parser *frontend.Frontend
	unit   *unit
	err    error
	// firstFailure is set once the file has been tried in another language than its command's.
	firstFailure error
	// brokenByChange says that the file has a syntax error which an earlier commit has not.
	brokenByChange bool

	// first is the job that was planned for the command, and holds those for its other readings.
	first      *job
	readings   [frontend.OnlyOpenMP + 1]*job
	namesModel *bool // nil until it is needed
	// onlyAsOpenMP says that this reading of the file failed, and that one without OpenACC was analysed.
	onlyAsOpenMP bool
}

// A linkSet is the jobs that may link together.
type linkSet struct {
	jobs []*job
	// database is set if the files are in a database or lie near it. listed then holds all that it has
	// of their program, whether or not the run takes it, or is empty for files that it lacks.
	database *compdb.Database
	listed   []*compdb.Entry
	// spares may supply what the jobs lack: for listed files the unlisted ones, and for those any.
	spares []*job
	extent extent
}

// An extent says where the program of an edited file was looked for, with no database to list it.
type extent uint8

const (
	notSearched extent = iota
	partOfProject
	wholeProject
)

// addLinkSet makes the jobs for sources that may link together, and a copy of set for each flag set.
func (r *run) addLinkSet(set linkSet, choices []*choice) {
	byFlagSet := map[string][]*job{}
	var order []string
	for _, c := range choices {
		flagSets := c.project.config.FlagSets
		if len(flagSets) == 0 {
			flagSets = []config.FlagSet{{}}
		}
		for _, flags := range flagSets {
			if !slices.Contains(order, flags.Name) {
				order = append(order, flags.Name)
			}
			if j := r.job(c, flags); !slices.Contains(byFlagSet[flags.Name], j) {
				byFlagSet[flags.Name] = append(byFlagSet[flags.Name], j)
			}
		}
	}
	for _, name := range order {
		set.jobs = byFlagSet[name]
		r.linkSets = append(r.linkSets, set)
	}
}

// job returns the one job for all choices that come to the same command.
func (r *run) job(c *choice, set config.FlagSet) *job {
	// A library's file is chosen once for each program that links it.
	if same := r.jobsByChoice[choiceKey{c, set.Name}]; same != nil {
		same.role = max(same.role, c.role)
		return same
	}
	j := r.jobOfCommand(c, set)
	r.jobsByChoice[choiceKey{c, set.Name}] = j
	return j
}

type choiceKey struct {
	*choice
	flagSet string
}

func (r *run) jobOfCommand(c *choice, set config.FlagSet) *job {
	j := &job{choice: *c, number: r.nextJobNumber(), name: r.names.of(c.path), flagSet: set.Name}
	j.first = j
	j.command, j.err = r.command(c)
	j.command.Args = append(j.command.Args, set.Flags...)
	if before, moved := r.past.movedFrom(j.name); moved {
		j.command.Args = append(j.command.Args, "-iquote", filepath.Dir(before))
	}

	key := j.command.Canonical()
	if same := r.jobsByCommand[key]; same != nil {
		same.role = max(same.role, j.role)
		return same
	}
	r.inputs[j.name] = true
	r.jobs, r.jobsByCommand[key] = append(r.jobs, j), j
	return j
}

func (r *run) nextJobNumber() int {
	r.jobsMade++
	return r.jobsMade
}

// command lays the flags of the configuration and the command line over those of the database.
func (r *run) command(c *choice) (frontend.Command, error) {
	command := frontend.Command{File: c.path, Dir: filepath.Dir(c.path)}
	if c.entry != nil {
		var err error
		if command, err = c.project.database.Command(c.entry, c.path); err != nil {
			return frontend.Command{File: c.path}, err
		}
	}
	settings := c.project.config
	command.Project = r.topOf(c.path, c.project)
	command.Args = append(settings.Flags(c.path, command.Args), r.flags...)
	command.Toolchain = cmp.Or(r.options.Toolchain, settings.Toolchain, command.Toolchain)
	if c.borrows() {
		// The lender's include path may hold a rival of a header that lies beside this file.
		command.Args = append([]string{"-iquote", filepath.Dir(c.path)}, command.Args...)
	}
	if c.entry == nil && len(compdb.IncludeDirs(command.Args, command.Dir)) == 0 {
		command.Args = append(command.Args, r.usualIncludes(c.path)...)
	}
	return command, nil
}

// usualIncludes stands in for an include path that nobody gave: the directories that projects
// commonly put on it, from the file up to the top of the project. Any other directory may be
// another program's, with a header of the same name.
func (r *run) usualIncludes(path string) []string {
	var flags []string
	add := func(flag, dir string) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() && !slices.Contains(flags, dir) {
			flags = append(flags, flag, dir)
		}
	}
	top := r.root
	if _, inside := files.Below(top, path); !inside {
		top = files.RepositoryRoot(filepath.Dir(path))
	}
	for dir := range files.Ancestors(filepath.Dir(path)) {
		add("-I", filepath.Join(dir, "include"))
		add("-I", filepath.Join(dir, "inc"))
		add("-iquote", dir)
		if dir == top {
			break
		}
	}
	add("-iquote", filepath.Join(top, "src"))
	return flags
}

func (j *job) checkout() cache.Checkout { return cache.Checkout(j.command.Project) }

// isInLibrary reports whether the build puts the job's object in a library.
func (j *job) isInLibrary() bool { return j.listed && j.project.database.IsInLibrary(j.entry) }
