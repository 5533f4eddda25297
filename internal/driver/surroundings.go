package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"omplint/internal/compdb"
	"omplint/internal/config"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// The most that is searched after each edit: sources, and files and directories of any kind.
const (
	maxKinSources = 300
	maxKinEntries = 20_000
)

// Surroundings are the sources among which a file's program is looked for.
type surroundings struct {
	sources []*choice
	// checkedWith says in words what a file is checked with, or is "" if that is its whole project.
	checkedWith string
}

const alone = "alone"

// surroundingsOf widens the search from the files beside one to all under the top of its project,
// and stops short of the step that would pass a limit.
func (r *run) surroundingsOf(path string, around *project) surroundings {
	start := filepath.Dir(path)
	if known, ok := r.surroundings[start]; ok {
		return known
	}
	found := surroundings{checkedWith: alone}
	search := kinSearch{run: r, database: around.database, listed: map[string][]string{}}
	widen := func(checkedWith string) {
		found = surroundings{search.sources, checkedWith}
		for dir := range search.listed {
			r.inputs[dir], r.sourceDirs[dir] = true, true
		}
	}
	if search.list(start) {
		widen("only with the sources beside it")
		top := r.names.of(r.topOf(path, around))
		for dir := range files.Ancestors(start) {
			// The root is no project: a file there, such as an editor's unnamed one, stands by itself.
			if dir != filepath.Dir(dir) && !search.walk(dir) {
				break
			}
			widen("only with the sources under " + r.shown(dir))
			if _, isTop := files.Below(r.names.of(dir), top); isTop {
				found.checkedWith = ""
				break
			}
		}
	}
	r.surroundings[start] = found
	return found
}

// A kinSearch gathers sources. Its methods report false once it is past a limit.
type kinSearch struct {
	*run
	database *compdb.Database
	sources  []*choice
	entries  int
	// listed holds the subdirectories of each directory that was read.
	listed map[string][]string
}

func (s *kinSearch) walk(dir string) bool {
	return s.list(dir) && !slices.ContainsFunc(s.listed[dir], func(below string) bool { return !s.walk(below) })
}

func (s *kinSearch) list(dir string) bool {
	if _, done := s.listed[dir]; done {
		return true
	}
	s.listed[dir] = nil
	// What is wrong in a directory that nobody asked about only keeps its files out.
	around, err := s.projectOf(dir)
	if err != nil || around.database != s.database {
		return true
	}
	children, _ := os.ReadDir(dir)
	if s.entries += len(children); s.entries > maxKinEntries {
		return false
	}
	for _, child := range children {
		switch path := filepath.Join(dir, child.Name()); {
		case !child.IsDir() && !languageOf(path).isSource() || isPassedOver(path, child, around.config):
		case child.IsDir():
			s.listed[dir] = append(s.listed[dir], path)
		case files.Exists(path) && !s.past.lacks(s.names.of(path)):
			s.sources = append(s.sources, unlistedChoice(path, around, companion))
		}
	}
	return len(s.sources) <= maxKinSources
}

// noticeNarrowSearch says of a family's edited files that they were not linked with the whole project, if so.
func (r *run) noticeNarrowSearch(family []*choice) extent {
	least := wholeProject
	for _, c := range family {
		if c.role == companion {
			continue
		}
		checkedWith := r.surroundingsOf(c.path, c.project).checkedWith
		if checkedWith == "" {
			continue
		}
		if checkedWith == alone && len(family) > 1 {
			checkedWith = "only with the other files that were named"
		}
		least = partOfProject
		r.notices = append(r.notices, report.Notice{
			Level: finding.Note, Span: ir.Span{File: r.names.of(c.path)}, Prominent: true,
			Message: fmt.Sprintf("this file was checked %s, so faults that span files may be missed: there is no compilation database, "+
				"and the project has more than %d sources or %d files", checkedWith, maxKinSources, maxKinEntries),
			Help: "make one with cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON or bear, or exclude other programs in " + config.FileName,
		})
	}
	return least
}
