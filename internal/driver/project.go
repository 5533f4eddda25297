package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"omplint/internal/compdb"
	"omplint/internal/config"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// A project is the settings that hold in a directory.
type project struct {
	config   *config.Config
	database *compdb.Database // nil if there is none
}

// configFor returns the nearest configuration at or above dir, or the defaults.
func (r *run) configFor(dir string) (*config.Config, error) {
	if r.options.ConfigFile != "" {
		dir = ""
	}
	if found, ok := r.configs[dir]; ok {
		return found, nil
	}
	path := filepath.Join(dir, config.FileName)
	if dir == "" {
		path = files.Abs(r.options.Dir, r.options.ConfigFile)
	}
	r.inputs[path] = true

	found := &config.Config{}
	var err error
	if _, missing := os.Lstat(path); missing == nil || dir == "" {
		found, err = config.Load(path, r.ruleIDs)
	} else if !isTop(dir) {
		found, err = r.configFor(filepath.Dir(dir))
	}
	if err != nil {
		return nil, err
	}
	for _, file := range found.ModelFiles {
		r.inputs[file] = true
	}
	r.configs[dir] = found
	return found, nil
}

// isTop reports whether nothing above dir belongs to its project. A submodule, whose .git is a
// file, belongs to the project around it.
func isTop(dir string) bool {
	git, err := os.Stat(filepath.Join(dir, ".git"))
	if err == nil && !git.IsDir() {
		text, _ := files.ReadText(filepath.Join(dir, ".git"), 1<<20)
		return !strings.Contains(string(text), "/modules/")
	}
	return err == nil || dir == filepath.Dir(dir)
}

// topOf returns the top of the project that a file is in: that of its repository or else, of the
// places that the configuration, the build and the user suggest, the first that holds the file.
func (r *run) topOf(path string, around *project) string {
	dir := filepath.Dir(path)
	if top, ok := r.tops[dir]; ok {
		return top
	}
	var candidates []string
	if around.database != nil {
		candidates = around.database.SourceDirs()
	}
	if around.config.Path != "" {
		candidates = append([]string{filepath.Dir(around.config.Path)}, candidates...)
	}
	for above := range files.Ancestors(dir) {
		if above != filepath.Dir(above) && isTop(above) {
			candidates = append([]string{above}, candidates...)
			break
		}
	}
	for _, top := range append(candidates, r.options.Dir, dir) {
		if _, holds := files.Below(r.names.of(top), r.names.of(dir)); holds && (top != filepath.Dir(top) || top == dir) {
			r.tops[dir] = top
			break
		}
	}
	return r.tops[dir]
}

func (r *run) projectOf(dir string) (*project, error) {
	settings, err := r.configFor(dir)
	if err != nil {
		return nil, err
	}
	path, err := r.databaseFor(dir, settings)
	if err != nil || path == "" {
		return &project{config: settings}, err
	}
	if r.databases[path] == nil {
		r.inputs[path] = true
		if r.databases[path], err = r.session.databases.load(path); err != nil {
			return nil, err
		}
		r.noticeMoved(r.databases[path])
	}
	return &project{config: settings, database: r.databases[path]}, nil
}

func (r *run) noticeMoved(db *compdb.Database) {
	if move := db.Move; move.From != "" {
		r.notice(finding.Warning, ir.Span{File: db.Path},
			fmt.Sprintf("this database was made for another copy of the project, in %s; the files in %s were checked with its flags", move.From, move.To),
			"configure this copy in a new build directory, since generated files may still name the other")
	}
}

func (r *run) databaseFor(dir string, settings *config.Config) (string, error) {
	switch {
	case r.options.BuildDir != "":
		return compdb.Named(files.Abs(r.options.Dir, r.options.BuildDir))
	case len(r.options.Flags) > 0:
		return "", nil
	case settings.BuildDir == "":
		return r.searchDatabase(dir), nil
	}
	// A shared configuration must also serve those who have not built yet, or build elsewhere.
	path, err := compdb.Named(settings.BuildDir)
	if err != nil {
		r.inputs[filepath.Join(settings.BuildDir, compdb.CommandsName)] = true
		r.notice(finding.Warning, ir.Span{File: settings.Path}, "build-dir is not used: "+err.Error(), "")
		return r.searchDatabase(dir), nil
	}
	return path, nil
}

func (r *run) searchDatabase(dir string) string {
	if path, ok := r.searched[dir]; ok {
		return path
	}
	found, tried := compdb.In(dir)
	for _, path := range tried {
		r.inputs[path] = true
	}
	switch {
	case len(found) > 0:
		r.searched[dir] = found[0]
	case isTop(dir):
		r.searched[dir] = ""
	default:
		r.searched[dir] = r.searchDatabase(filepath.Dir(dir))
	}
	if len(found) > 1 {
		r.notice(finding.Note, ir.Span{File: found[0]}, fmt.Sprintf("this is the first of %d compilation databases, and the one in use", len(found)),
			"choose another with -p, or with build-dir in "+config.FileName)
	}
	return r.searched[dir]
}

// databaseCache keeps each database until its file changes.
type databaseCache struct {
	mu     sync.Mutex
	loaded map[string]loadedDatabase
}

type loadedDatabase struct {
	*compdb.Database
	stamp os.FileInfo
}

func (c *databaseCache) load(path string) (*compdb.Database, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	stamp, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if old, ok := c.loaded[path]; ok && old.stamp.ModTime().Equal(stamp.ModTime()) && old.stamp.Size() == stamp.Size() {
		return old.Database, nil
	}
	db, err := compdb.Load(path)
	if err != nil {
		return nil, err
	}
	if c.loaded == nil {
		c.loaded = map[string]loadedDatabase{}
	}
	c.loaded[path] = loadedDatabase{db, stamp}
	return db, nil
}
