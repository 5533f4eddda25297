package frontend

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"slices"
	"sync"
	"time"

	"omplint/frontend/internal/depend"
	"omplint/frontend/internal/llvm"
	"omplint/frontend/internal/overlay"
	"omplint/internal/cache"
	"omplint/internal/ir"
	"omplint/internal/ir/codec"
)

// store knows which unit a job gave, and on what files that depended. On disk units and recipes are
// under keys of their content, and a job's key leads to a manifest. All but the recipes are free of
// the checkout's path.
type store struct {
	disk    *cache.Cache
	memory  depend.Memory
	setting string // all beside the job and the files that a unit depends on

	mu     sync.Mutex
	recent map[jobKey]latest
	// origins holds the keys that have been handed out.
	origins map[Key]origin
}

// A jobKey names a job in one checkout. Its shared part is the same in all.
type jobKey struct {
	shared   Key
	checkout cache.Checkout
}

// An origin is the entry that holds a unit, and the checkout for which that is decoded.
type origin struct {
	entry    Key
	checkout cache.Checkout
}

// manifest is what one run of a job gave, and what it saw.
type manifest struct {
	unit, recipeKey Key
	// onlyFor is set if the unit does not serve other checkouts.
	onlyFor Key
	record  *depend.Record
	recipe  []byte // only if it is not on disk, or has just been read
}

// latest holds a job's last manifests. That of unsaved text is never written to disk.
type latest struct{ saved, unsaved manifest }

// searchVariables holds the environment variables that change where Clang finds headers.
var searchVariables = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET", "CONDA_BUILD_SYSROOT",
	"CCC_OVERRIDE_OPTIONS", "CLANG_NO_DEFAULT_CONFIG",
}

func newStore(disk *cache.Cache, install llvm.Install, options Options) *store {
	setting := fmt.Sprintln(install, options.MaxFileSize, options.NoPrune)
	for _, path := range []string{install.Clang, install.Library} {
		if info, err := os.Stat(path); err == nil {
			setting += fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, name := range searchVariables {
		setting += fmt.Sprintf("%q", os.Getenv(name))
	}
	return &store{disk: disk, setting: setting, recent: map[jobKey]latest{}, origins: map[Key]origin{}}
}

func (s *store) jobKey(j job) jobKey {
	return jobKey{cache.NewKey("manifest", s.setting, j.checkout().Strip(j.canonical())), j.checkout()}
}

// inCheckout makes a key differ from one checkout to the next.
func inCheckout(key Key, checkout cache.Checkout) Key {
	return cache.NewKey("contents", key.String(), string(checkout))
}

// publish returns the key by which callers know the unit that an entry gives for a job.
func (s *store) publish(j job, entry Key) Key {
	if entry == (Key{}) || j.Project == "" {
		return entry
	}
	key := inCheckout(entry, j.checkout())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.origins[key] = origin{entry, j.checkout()}
	return key
}

func (s *store) originOf(published Key) origin {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.origins[published], origin{entry: published})
}

// manifests yields those known for a job, the likeliest first.
func (s *store) manifests(j job) iter.Seq[manifest] {
	return func(yield func(manifest) bool) {
		jobKey := s.jobKey(j)
		s.mu.Lock()
		recent := s.recent[jobKey]
		s.mu.Unlock()
		for _, m := range []manifest{recent.unsaved, recent.saved} {
			if m.record != nil && !yield(m) {
				return
			}
		}
		const keySize = len(Key{})
		data, _ := s.disk.Get(jobKey.shared)
		if len(data) <= 3*keySize {
			return
		}
		record, ok := depend.Parse(data[3*keySize:], j.checkout())
		m := manifest{unit: Key(data), recipeKey: Key(data[keySize:]), onlyFor: Key(data[2*keySize:]), record: record}
		if ok && (m.onlyFor == Key{} || m.onlyFor == inCheckout(Key{}, j.checkout())) {
			s.remember(jobKey, m)
			yield(m)
		}
	}
}

func (s *store) remember(jobKey jobKey, m manifest) {
	s.mu.Lock()
	defer s.mu.Unlock()
	recent := s.recent[jobKey]
	if m.record.Unsaved {
		recent.unsaved = m
	} else {
		recent.saved = m
	}
	s.recent[jobKey] = recent
}

// key returns that of the entry with the job's unit, or the zero Key if no manifest holds.
func (s *store) key(j job, view *depend.View) Key {
	for m := range s.manifests(j) {
		if view.Holds(m.record) {
			s.disk.Keep(m.unit)
			s.disk.Keep(inCheckout(m.recipeKey, j.checkout()))
			return m.unit
		}
	}
	return Key{}
}

// unit returns the job's unit from disk, or nil.
func (s *store) unit(j job, view *depend.View) (*ir.Unit, Key) {
	if s.disk == nil {
		return nil, Key{}
	}
	key := s.key(j, view)
	if key == (Key{}) {
		key = s.earlierKey(j, view)
	}
	return s.decode(origin{key, j.checkout()}), key
}

// earlierKey finds the unit of text that the user's files have had before, such as that of the
// commit with which a hook compares them.
func (s *store) earlierKey(j job, view *depend.View) Key {
	for m := range s.manifests(j) {
		if m.record.Unsaved || !view.HoldsButForOwn(m.record) {
			continue
		}
		if m.record = view.Refresh(m.record); m.record == nil {
			continue
		}
		if data, _ := s.disk.Get(s.contentsKey(j, m)); len(data) == len(Key{}) {
			m.unit = Key(data)
			s.note(j, m)
			return m.unit
		}
	}
	return Key{}
}

func (s *store) contentsKey(j job, m manifest) Key {
	return cache.NewKey(append([]string{"contents", s.jobKey(j).shared.String(), m.onlyFor.String()}, m.record.Contents(j.checkout())...)...)
}

func (s *store) decode(from origin) *ir.Unit {
	data, _ := s.disk.Get(from.entry)
	unit, _ := codec.Unmarshal[ir.Unit](data, from.checkout.Restore)
	return unit
}

// lastRun returns a manifest with its recipe, if only the user's own files have changed since. Its
// record describes them as they are now.
func (s *store) lastRun(j job, view *depend.View) manifest {
	for m := range s.manifests(j) {
		if m.recipeKey == (Key{}) || !view.HoldsButForOwn(m.record) {
			continue
		}
		if m.recipe == nil {
			m.recipe, _ = s.disk.Get(inCheckout(m.recipeKey, j.checkout()))
		}
		if m.recipe == nil || m.record.Unsaved && !view.HasUnsaved() {
			continue
		}
		if m.record = view.Refresh(m.record); m.record != nil {
			return m
		}
	}
	return manifest{}
}

// keep notes a worker's answer to a job that started at a time, and returns the key of the unit's entry.
func (s *store) keep(j job, unsaved overlay.Files, last manifest, answer *response, started time.Time) Key {
	m, view := last, s.memory.View(unsaved)
	m.unit = cache.NewKey("unit", string(answer.Unit))
	if answer.Trace != nil {
		m.record = view.Record(*answer.Trace, started)
		if m.onlyFor = (Key{}); answer.Trace.SpellsOut(j.checkout()) {
			m.onlyFor = inCheckout(Key{}, j.checkout())
		}
		if m.recipe, m.recipeKey = answer.Recipe, (Key{}); m.recipe != nil {
			m.recipeKey = cache.NewKey("recipe", string(m.recipe))
		}
	}
	if m.record == nil || answer.Trace == nil && !view.Holds(m.record) { // a file changed meanwhile
		return m.unit
	}
	if !m.record.Unsaved {
		if answer.Recipe != nil {
			s.disk.Put(inCheckout(m.recipeKey, j.checkout()), m.recipe)
		}
		s.disk.Put(m.unit, answer.Unit)
		s.disk.Put(s.contentsKey(j, m), m.unit[:])
	}
	s.note(j, m)
	return m.unit
}

// note makes a manifest the job's latest.
func (s *store) note(j job, m manifest) {
	if !m.record.Unsaved {
		s.disk.Put(s.jobKey(j).shared, slices.Concat(m.unit[:], m.recipeKey[:], m.onlyFor[:], m.record.Bytes(j.checkout())))
		m.recipe = nil
	}
	s.remember(s.jobKey(j), m)
}
