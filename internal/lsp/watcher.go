package lsp

import (
	"maps"
	"slices"
	"time"
)

// watcher notices when the inputs of an outcome change on disk. It asks the file system, since
// editors differ in whether they watch files for a server, none sees a build directory outside
// its workspace, and notifications do not cross a cluster's network file system.
type watcher struct {
	stamps   map[*outcome][]stamp
	listings listings
}

func newWatcher() watcher { return watcher{map[*outcome][]stamp{}, listings{}} }

func (w watcher) add(o *outcome, started time.Time) {
	stamps := make([]stamp, len(o.inputs))
	for i, path := range o.inputs {
		// The analysis may have read a file before it was written. A date in the future is only
		// another machine's clock.
		if s := w.listings.stampOf(o.input(path)); s.modified.Before(started) || s.modified.After(time.Now()) {
			stamps[i] = s
		}
	}
	w.stamps[o] = stamps
}

// outdated returns the outcomes that should be made again, and forgets those that no document has.
func (w watcher) outdated(documents []document) (outcomes []*outcome) {
	maps.DeleteFunc(w.stamps, func(o *outcome, _ []stamp) bool {
		return !slices.ContainsFunc(documents, func(d document) bool { return d.last == o })
	})
	now := map[input]stamp{} // the documents of one program share their inputs
	for o, stamps := range w.stamps {
		unchanged := func(path string, before stamp) bool {
			in := o.input(path)
			if _, known := now[in]; !known {
				now[in] = w.listings.stampOf(in)
			}
			return now[in] == before
		}
		if o.aborted || !slices.EqualFunc(o.inputs, stamps, unchanged) {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}
