package driver

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"omplint/internal/compdb"
	"omplint/internal/ir"
)

// This file brings the sources that a database lacks together with those that it has.

// unlistedChoice borrows the flags of the nearest listed file, of the same language if there is one.
func unlistedChoice(path string, around *project, as role) *choice {
	c := &choice{path: path, project: around, role: as}
	if around.database != nil {
		for _, lenders := range languageOf(path).lenders() {
			if c.entry == nil {
				c.entry = around.database.Nearest(path, func(e *compdb.Entry) bool { return slices.Contains(lenders, languageOf(e.File)) })
			}
		}
	}
	return c
}

// lenders returns the languages whose flags suit a file, the best first.
func (l language) lenders() [][]language {
	switch {
	case l.isGPU():
		return [][]language{{gpuSource}, {cxxSource, cSource}}
	case l.isSource():
		return [][]language{{l}}
	}
	return [][]language{{cSource, cxxSource}, {gpuSource}}
}

// programsBeside returns the programs that have a file in the directory of the one that lends its flags.
func programsBeside(c *choice) [][]*compdb.Entry {
	if c.entry == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.project.database.Programs()), func(program []*compdb.Entry) bool {
		return !slices.ContainsFunc(program, func(e *compdb.Entry) bool { return filepath.Dir(e.File) == filepath.Dir(c.entry.File) })
	})
}

// worthParsing drops the unlisted files that were not asked for by name and have nothing to check.
func (r *run) worthParsing(choices []*choice) (kept []*choice) {
	for _, c := range choices {
		name := r.names.of(c.path)
		if t := r.targetsByName[name]; t != nil && r.insistsOn(t) {
			kept = append(kept, c)
			continue
		}
		level := r.interestOf(c)
		if c.optional = level < hasDirectives; level > hasOpenACCOff || r.drivesNeighbours(c) {
			kept = append(kept, c)
		} else if c.role == wanted && level == hasOpenACCOff {
			r.skip(name, isUnlistedOpenACC)
		} else if c.role == wanted {
			r.skip(name, isUnlistedEmpty)
		}
	}
	return kept
}

// drivesNeighbours reports whether an edited file, or a main, seems to be part of a program beside
// it that has something to check.
func (r *run) drivesNeighbours(c *choice) bool {
	own := r.wordsOf(r.names.of(c.path))
	if !r.request.Changed && !own.Defined["main"] {
		return false
	}
	return slices.ContainsFunc(programsBeside(c), func(program []*compdb.Entry) bool {
		var members []*choice
		isLinked := false
		for _, entry := range program {
			if languageOf(entry.File).isSource() {
				theirs := r.wordsOf(r.names.of(entry.File))
				isLinked = isLinked || own.Uses(theirs) || theirs.Uses(own)
				members = append(members, listedChoice(entry, c.project, companion))
			}
		}
		return isLinked && r.greatestInterest(members...) > nothingToCheck
	})
}

// planMissingFiles adds and returns jobs for the unlisted sources, beside a program's own, that seem
// to define a function which it calls and no parsed file has.
func (r *run) planMissingFiles() []*job {
	siblings := r.unlistedSiblings()
	if len(siblings) == 0 {
		return nil
	}
	first, missing := len(r.jobs), r.missingFunctions()
	for _, c := range siblings {
		for name := range r.wordsOf(r.names.of(c.path)).Defined {
			if missing[name] {
				c.optional = true
				delete(r.skipped, r.names.of(c.path))
				r.addLinkSet(linkSet{database: c.project.database}, []*choice{c})
				break
			}
		}
	}
	return r.jobs[first:]
}

// unlistedSiblings leaves out what has a job, and what lies outside the paths of a user who chose the files.
func (r *run) unlistedSiblings() (siblings []*choice) {
	planned, dirs := r.included(), map[string]*project{}
	for _, j := range r.jobs {
		if planned[j.name] = true; j.listed {
			dirs[filepath.Dir(j.path)] = j.project
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		children, _ := os.ReadDir(dir) // then there are none to add
		for _, child := range children {
			path, around := filepath.Join(dir, child.Name()), dirs[dir]
			if !languageOf(path).isSource() || isPassedOver(path, child, around.config) {
				continue
			}
			if name := r.names.of(path); !planned[name] && (r.request.Changed || r.concerns(name)) && !r.past.lacks(name) &&
				len(around.database.Lookup(path)) == 0 {
				siblings = append(siblings, unlistedChoice(path, around, companion))
			}
		}
	}
	return siblings
}

// missingFunctions returns the names, as a glance finds them, of what is called and not defined.
func (r *run) missingFunctions() map[string]bool {
	defined, missing := map[ir.ID]bool{}, map[string]bool{}
	parsed := parsedOf(r.jobs)
	for _, j := range parsed {
		for _, d := range j.unit.Symbols.Defines {
			defined[d.ID] = true
		}
	}
	for _, j := range parsed {
		for _, callee := range j.unit.Calls {
			if !defined[callee.ID] {
				missing[callee.Name] = true
			}
		}
	}
	return missing
}
