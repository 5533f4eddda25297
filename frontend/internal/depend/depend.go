// Package depend records all that a run of the preprocessor saw of the file system, and tells later
// whether another run would see the same: each file that it read, and each place where it might have
// looked for a header, since a new file there would shadow the one that it found.
package depend

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"omplint/frontend/internal/align"
	"omplint/internal/cache"
)

// Trace is what the preprocessor said of one run. Its paths are absolute.
type Trace struct {
	Own, System []string // the user's files, and the system headers, that it read
	Includes    []align.Include
	SearchPath  []string
}

// SpellsOut reports whether an #include names a file in the checkout by its absolute path. It would
// lead there from any other checkout too.
func (t *Trace) SpellsOut(checkout cache.Checkout) bool {
	return slices.ContainsFunc(t.Includes, func(in align.Include) bool { return filepath.IsAbs(in.From) && checkout.Strip(in.Name) != in.Name })
}

// Record is the state of all that a Trace mentions.
type Record struct {
	own, system []file
	lookups     []lookup
	// listings holds directories in which any new entry matters. What is found there is all their names.
	listings []searched
	// Unsaved says that some of the text came from an overlay.
	Unsaved bool
}

type file struct {
	version
	hash [sha256.Size]byte
}

// lookup is some names, and the directories in which each may have been looked for.
type lookup struct {
	names []string
	dirs  []searched
}

type searched struct {
	version
	found string // for each name, "1" if the directory has it and "0" if not
}

// Record describes a run that started at a time. It returns nil if that cannot be done for certain, as
// when a file has changed since.
func (v *View) Record(trace Trace, started time.Time) *Record {
	r := &Record{}
	includes := slices.Clone(trace.Includes)
	for i, path := range slices.Concat(trace.Own, trace.System) {
		f, ok := v.file(r, path, started)
		if !ok {
			return nil
		}
		if includes = append(includes, v.content(path).tested...); i < len(trace.Own) {
			r.own = append(r.own, f)
		} else {
			r.system = append(r.system, f)
		}
	}
	for _, group := range groups(includes, trace.SearchPath) {
		l := lookup{names: group.names}
		for _, dir := range group.dirs {
			current := stampOf(v.stat(dir))
			s := searched{version{dir, current.settled(v.now)}, v.find(dir, l.names)}
			for i, name := range l.names {
				if s.found[i] != '1' {
					continue
				}
				if path := dir + "/" + name; v.unsaved.AddsFile(name) && v.isUnsaved(path) {
					r.Unsaved, s.stamp = true, stamp{}
				} else if current.Changed >= started.UnixNano() && stampOf(v.stat(path)).Changed >= started.UnixNano() {
					return nil
				}
			}
			l.dirs = append(l.dirs, s)
		}
		r.lookups = append(r.lookups, l)
	}
	// Clang takes the C++ library of the newest GCC, from a directory such as include/c++/14.
	for _, dir := range trace.SearchPath {
		if versions := filepath.Dir(dir); filepath.Base(versions) == "c++" {
			r.listings = append(r.listings, searched{version{versions, stampOf(v.stat(versions)).settled(v.now)}, list(versions)})
		}
	}
	return r
}

// Refresh returns a record like old, with the user's own files as they are now, or nil.
func (v *View) Refresh(old *Record) *Record {
	r := *old
	r.own = nil
	for _, known := range old.own {
		f, ok := v.file(&r, known.path, v.now)
		if !ok {
			return nil
		}
		r.own = append(r.own, f)
	}
	return &r
}

// Contents lists what the record's run saw, without the stamps, which differ for text that was
// changed and changed back.
func (r *Record) Contents(checkout cache.Checkout) []string {
	parts := []string{fmt.Sprint(len(r.own), len(r.system), len(r.listings))}
	for _, dir := range r.listings {
		parts = append(parts, checkout.Strip(dir.path), dir.found)
	}
	for _, f := range slices.Concat(r.own, r.system) {
		parts = append(parts, checkout.Strip(f.path), string(f.hash[:]))
	}
	for _, l := range r.lookups {
		parts = append(append(parts, fmt.Sprint(len(l.names), len(l.dirs))), l.names...)
		for _, dir := range l.dirs {
			parts = append(parts, checkout.Strip(dir.path), dir.found)
		}
	}
	return parts
}

// file describes a file that a run read, and notes in r if it is unsaved.
func (v *View) file(r *Record, path string, started time.Time) (file, bool) {
	c := v.content(path)
	if c == nil || c.opaque {
		return file{}, false
	}
	if v.isUnsaved(path) {
		r.Unsaved = true
		return file{version{path: path}, c.hash}, true
	}
	current := stampOf(v.stat(path))
	return file{version{path, current.settled(v.now)}, c.hash}, current.Changed < started.UnixNano()
}

func (v *View) find(dir string, names []string) string {
	found := make([]byte, len(names))
	for i, name := range names {
		if found[i] = '0'; v.holds(dir, name) {
			found[i] = '1'
		}
	}
	return string(found)
}

func list(dir string) (names string) {
	entries, _ := os.ReadDir(dir) // one that cannot be read offers Clang nothing either
	for _, entry := range entries {
		names += entry.Name() + "/"
	}
	return names
}

type group struct{ names, dirs []string }

// groups gathers the names of headers by the directories that could hold them.
func groups(includes []align.Include, searchPath []string) []group {
	type origin struct{ base, sub string } // an empty base stands for the search path
	names := map[origin][]string{}
	for _, include := range includes {
		sub, name := filepath.Split(include.Name)
		if filepath.IsAbs(sub) {
			names[origin{"/", sub}] = append(names[origin{"/", sub}], name)
			continue
		}
		names[origin{"", sub}] = append(names[origin{"", sub}], name)
		if base, _ := filepath.Split(include.From); include.Quoted && base != "" {
			names[origin{base, sub}] = append(names[origin{base, sub}], name)
		}
	}
	var result []group
	for _, o := range slices.SortedFunc(maps.Keys(names), func(a, b origin) int { return strings.Compare(a.base+"\n"+a.sub, b.base+"\n"+b.sub) }) {
		slices.Sort(names[o])
		g, bases := group{names: slices.Compact(names[o])}, searchPath
		if o.base != "" {
			bases = []string{o.base}
		}
		for _, base := range bases {
			g.dirs = append(g.dirs, base+"/"+o.sub)
		}
		result = append(result, g)
	}
	return result
}

// Holds reports whether the preprocessor would again see what the record describes.
func (v *View) Holds(r *Record) bool {
	return !slices.ContainsFunc(r.own, v.differs) && v.HoldsButForOwn(r)
}

func (v *View) differs(f file) bool {
	if f.stamp == stampOf(v.stat(f.path)) && !v.isUnsaved(f.path) {
		return false
	}
	c := v.content(f.path)
	return c == nil || c.hash != f.hash
}

// HoldsButForOwn is Holds, but lets the text of the user's own files differ.
func (v *View) HoldsButForOwn(r *Record) bool {
	if slices.ContainsFunc(r.system, v.differs) {
		return false
	}
	for _, l := range r.lookups {
		added := slices.ContainsFunc(l.names, v.unsaved.AddsFile)
		for _, dir := range l.dirs {
			if (added || dir.stamp != stampOf(v.stat(dir.path))) && v.find(dir.path, l.names) != dir.found {
				return false
			}
		}
	}
	return !slices.ContainsFunc(r.listings, func(dir searched) bool { return dir.stamp != stampOf(v.stat(dir.path)) && list(dir.path) != dir.found })
}
