package driver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// lostWork tells what a run loses by a file that it cannot parse.
type lostWork struct {
	*run
	// covered holds the headers that the parsed sources seem to include.
	covered func() map[string]bool
}

func (r *run) newLostWork() lostWork {
	return lostWork{r, sync.OnceValue(func() map[string]bool {
		covered := map[string]bool{}
		for _, j := range parsedOf(r.jobs) {
			for _, name := range r.reach(j.command) {
				covered[name] = true
			}
		}
		return covered
	})}
}

// in returns the most that a failed job has to check: in its own text, in a header that no parsed
// source has, or in a header that it names and whose directives nothing else puts to use.
func (l lostWork) in(j *job) interest {
	most := l.interestOf(&j.choice)
	included, reached := l.linesOf(j.name).Includes, l.reach(j.command)
	for _, header := range reached[1:] {
		if most >= callsAsyncAPI {
			break
		}
		if !l.covered()[header] {
			most = max(most, l.interestIn(header, &j.choice, reached))
		}
		isNamed := slices.ContainsFunc(included, func(spelt string) bool { return filepath.Base(spelt) == filepath.Base(header) })
		if isNamed && slices.ContainsFunc(l.directives, func(d directive) bool { return d.span.File == header && d.state == unused }) {
			most = hasDirectives
		}
	}
	return most
}

// wasSeen reports whether a glance tells what a failed job holds: it is code that can be read, or
// a source that the build has yet to make.
func (r *run) wasSeen(j *job) bool {
	return isYetToBeMade(j) || IsCode(j.path) && r.text(j.path) != nil
}

func isYetToBeMade(j *job) bool {
	_, err := os.Lstat(j.path)
	return j.listed && errors.Is(err, fs.ErrNotExist)
}

// offloadingCalleeOf returns the name of a parsed function that offloads and that a job seems to call, or "".
func (r *run) offloadingCalleeOf(j *job) string {
	words, first := r.wordsOf(j.name), ""
	for _, parsed := range parsedOf(r.jobs) {
		for _, f := range parsed.unit.Offloading {
			name := f.Name
			class, method, isMethod := strings.Cut(name, "::")
			if (words.Called[name] || isMethod && words.Words[class] && words.Called[method]) && !words.Defined[name] && (first == "" || name < first) {
				first = name
			}
		}
	}
	return first
}
