package lsp

import (
	"os"
	"slices"
	"strings"
	"time"

	"omplint/internal/compdb"
	"omplint/internal/driver"
)

// input is a file or a directory on which an outcome depends.
type input struct {
	path string
	// hasSources says that it was searched for sources, and not just for build directories.
	hasSources bool
}

func (o *outcome) input(path string) input {
	_, hasSources := slices.BinarySearch(o.sourceDirs, path)
	return input{path, hasSources}
}

// stamp tells one state of a file or a directory from the next. It is zero if nothing is there.
type stamp struct {
	size     int64
	modified time.Time
	entries  string
}

// listings remembers what each directory held. Swap files and object files change its date all the
// time, so its stamp changes only with the entries that a search for sources or databases would see.
type listings map[input]listing

type listing struct {
	stamp
	// settled is the directory's date when it was read, unless a later change could have the same.
	settled time.Time
}

// coarsestDate is the longest time in which a file system gives all changes one date.
const coarsestDate = 2 * time.Second

func (l listings) stampOf(in input) stamp {
	info, err := os.Stat(in.path)
	if err != nil {
		return stamp{}
	}
	date := info.ModTime()
	if !info.IsDir() {
		return stamp{size: info.Size(), modified: date}
	}
	dir := l[in]
	if !dir.settled.Equal(date) {
		if dir.settled = (time.Time{}); time.Since(date).Abs() > coarsestDate {
			dir.settled = date
		}
		if entries := in.searchedEntries(); entries != dir.entries {
			dir.stamp = stamp{modified: date, entries: entries}
		}
		l[in] = dir
	}
	return dir.stamp
}

func (in input) searchedEntries() string {
	var names strings.Builder
	entries, _ := os.ReadDir(in.path)
	for _, entry := range entries {
		name := entry.Name()
		mayBeBuildDir := !entry.Type().IsRegular() && compdb.IsBuildName(name)
		mayHoldCode := !strings.HasPrefix(name, ".") && (entry.IsDir() || driver.IsCode(name))
		if mayBeBuildDir || in.hasSources && mayHoldCode {
			names.WriteString(name + "/")
		}
	}
	return names.String()
}
