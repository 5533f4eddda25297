// Package compdb reads how a build compiles its files: compile_commands.json, compile_flags.txt
// and the records that CMake leaves beside them. It never runs a program that they name.
package compdb

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"omplint/internal/files"
)

// CommandsName is what build tools call their database.
const CommandsName = "compile_commands.json"

const (
	flagsName       = "compile_flags.txt"
	maxDatabaseSize = 256 << 20
)

// Database is a compilation database. It is safe for concurrent use.
type Database struct {
	Path string
	// Entries is sorted by file. It is empty for compile_flags.txt, which has one command for all.
	Entries []*Entry
	// Move has been applied to the entries' paths, and Command applies it to their flags.
	Move Move

	common    *Entry
	byFile    map[string][]*Entry
	compilers compilers

	programs    func() [][]*Entry
	sourceDirs  func() []string
	precompiled func() map[string]string
}

// In returns the databases that stand for the sources under dir, and the files and
// directories that it looked at.
func In(dir string) (found, tried []string) {
	for _, name := range []string{CommandsName, filepath.Join("build", CommandsName), flagsName} {
		path := filepath.Join(dir, name)
		if tried = append(tried, path); files.Exists(path) {
			return []string{path}, tried
		}
	}
	children, _ := os.ReadDir(dir) // a directory that cannot be listed shows no database
	for _, child := range children {
		if path := filepath.Join(dir, child.Name(), CommandsName); IsBuildName(child.Name()) {
			if tried = append(tried, path); files.Exists(path) {
				found = append(found, path)
			}
		}
	}
	return found, append(tried, dir)
}

// IsBuildName reports whether a directory of that name is searched for a database.
func IsBuildName(name string) bool {
	return slices.Contains(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return strings.ContainsRune("-_.", r)
	}), "build")
}

// Named returns the database that a user means by path: the file itself, or the one in that directory.
func Named(path string) (string, error) {
	for _, candidate := range []string{path, filepath.Join(path, CommandsName), filepath.Join(path, flagsName)} {
		if files.Exists(candidate) {
			return candidate, nil
		}
	}
	return "", fmt.Errorf("there is no %s in %s; configure with cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or build under bear", CommandsName, path)
}

// Load reads the database at an absolute path.
func Load(path string) (*Database, error) {
	text, err := files.ReadText(path, maxDatabaseSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parse(path, text)
}

func parse(path string, text []byte) (*Database, error) {
	db := &Database{Path: path, byFile: map[string][]*Entry{}}
	db.programs, db.sourceDirs = sync.OnceValue(db.findPrograms), sync.OnceValue(db.findSourceDirs)
	db.precompiled = sync.OnceValue(db.findPrecompiled)
	if filepath.Base(path) == flagsName {
		db.common = &Entry{Dir: filepath.Dir(path), args: flagLines(text)}
		return db, nil
	}

	var records []record
	if err := json.Unmarshal(text, &records); err != nil {
		return nil, jsonError(path, text, err)
	}
	// "ninja -t compdb" also lists the steps that run nothing.
	runsNothing := func(r record) bool { return r.Command == "" && len(r.Arguments) == 0 }
	anyRuns := slices.ContainsFunc(records, func(r record) bool { return !runsNothing(r) })
	dir := filepath.Dir(files.Real(path))
	for i, r := range records {
		if anyRuns && runsNothing(r) {
			continue
		}
		entry, err := newEntry(r, dir)
		if err != nil {
			return nil, fmt.Errorf("%s: entry %d: %w", path, i+1, err)
		}
		if entry != nil {
			db.Entries = append(db.Entries, entry)
		}
	}
	db.Entries = withoutNVCCSteps(db.Entries)
	db.Move = findMove(path, db.Entries)
	for _, e := range db.Entries {
		e.File, e.Dir, e.output = db.Move.apply(e.File), db.Move.apply(e.Dir), db.Move.apply(e.output)
	}
	slices.SortStableFunc(db.Entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.output, b.output))
	})
	for _, entry := range db.Entries {
		resolved := files.Real(entry.File)
		db.byFile[resolved] = append(db.byFile[resolved], entry)
	}
	return db, nil
}

func flagLines(text []byte) []string {
	var flags []string
	for _, line := range strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			flags = append(flags, line)
		}
	}
	return flags
}

func jsonError(path string, text []byte, err error) error {
	offset, problem := int64(0), err.Error()
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, problem = mismatch.Offset, "a compilation database is an array of objects"
		if mismatch.Field != "" {
			problem = fmt.Sprintf("%q must not be a JSON %s", mismatch.Field, mismatch.Value)
		}
	}
	line := 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
	return fmt.Errorf("%s:%d: %s; generate the file again", path, line, problem)
}

// ListsFiles reports whether the database says which files are built.
func (db *Database) ListsFiles() bool { return db.common == nil }

// SourceDirs returns where the top of the sources may be, the likeliest first: where CMake says, at
// the database, and above it.
func (db *Database) SourceDirs() []string { return db.sourceDirs() }

func (db *Database) findSourceDirs() []string {
	dir := filepath.Dir(db.Path)
	dirs := []string{dir, filepath.Dir(dir)}
	if home := sourceTree(filepath.Dir(files.Real(db.Path))); home != "" {
		return append([]string{db.Move.apply(home)}, dirs...)
	}
	return dirs
}

// Lookup returns the entries that compile a file, by whichever path it is reached.
func (db *Database) Lookup(file string) []*Entry { return db.byFile[files.Real(file)] }

// Nearest returns the entry whose flags are the best guess for a file that has none: of those
// that pass the test, the one that shares most directories with it. It may return nil.
func (db *Database) Nearest(file string, suits func(*Entry) bool) *Entry {
	if db.common != nil {
		return db.common
	}
	for dir := range files.Ancestors(filepath.Dir(files.Real(file))) {
		var best *Entry
		prefix := strings.TrimSuffix(dir, "/") + "/"
		for resolved, entries := range db.byFile {
			if strings.HasPrefix(resolved, prefix) && suits(entries[0]) && (best == nil || shallower(entries[0].File, best.File)) {
				best = entries[0]
			}
		}
		if best != nil {
			return best
		}
	}
	return nil
}

func shallower(a, b string) bool {
	return cmp.Or(cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")), cmp.Compare(a, b)) < 0
}
