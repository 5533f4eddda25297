package lsp

import (
	"maps"
	"os"
	"slices"
	"time"
)

// watcher notices when the inputs of an outcome change on disk. It asks the file system, since
// editors differ in whether they watch files for a server, none sees a build directory outside
// its workspace, and notifications do not cross a cluster's network file system.
type watcher map[*outcome][]stamp

// stamp tells one state of a file from the next. It is zero for a file that is not there.
type stamp struct {
	size     int64
	modified time.Time
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime()}
}

func (w watcher) add(o *outcome, started time.Time) {
	stamps := make([]stamp, len(o.inputs))
	for i, path := range o.inputs {
		// The analysis may have read a file before it was written. A date in the future is only
		// another machine's clock.
		if s := stampOf(path); s.modified.Before(started) || s.modified.After(time.Now()) {
			stamps[i] = s
		}
	}
	w[o] = stamps
}

// outdated returns the outcomes that should be made again, and forgets those that no document has.
func (w watcher) outdated(documents []document) (outcomes []*outcome) {
	maps.DeleteFunc(w, func(o *outcome, _ []stamp) bool {
		return !slices.ContainsFunc(documents, func(d document) bool { return d.last == o })
	})
	now := map[string]stamp{} // the documents of one program share their inputs
	unchanged := func(path string, before stamp) bool {
		if _, known := now[path]; !known {
			now[path] = stampOf(path)
		}
		return now[path] == before
	}
	for o, stamps := range w {
		if o.aborted || !slices.EqualFunc(o.inputs, stamps, unchanged) {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}
