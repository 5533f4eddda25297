package frontend

import (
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
// under keys of their content, and a job's key leads to a manifest.
type store struct {
	disk    *cache.Cache
	memory  depend.Memory
	setting string // all beside the job and the files that a unit depends on

	mu     sync.Mutex
	recent map[Key]latest
}

// manifest is what one run of a job gave, and what it saw.
type manifest struct {
	unit, recipeKey Key
	record          *depend.Record
	recipe          []byte // only if it is not on disk, or has just been read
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
	return &store{disk: disk, setting: setting, recent: map[Key]latest{}}
}

func (s *store) jobKey(j job) Key { return cache.NewKey("manifest", s.setting, j.canonical()) }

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
		if data, _ := s.disk.Get(jobKey); len(data) > 2*keySize {
			if record, ok := depend.Parse(data[2*keySize:]); ok {
				m := manifest{unit: Key(data), recipeKey: Key(data[keySize:]), record: record}
				s.remember(jobKey, m)
				yield(m)
			}
		}
	}
}

func (s *store) remember(jobKey Key, m manifest) {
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

// key returns that of the job's unit, or the zero Key if no manifest holds.
func (s *store) key(j job, view *depend.View) Key {
	for m := range s.manifests(j) {
		if view.Holds(m.record) {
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
	return s.decode(key), key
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
		if data, _ := s.disk.Get(s.contentsKey(j, m.record)); len(data) == len(Key{}) {
			m.unit = Key(data)
			s.note(j, m)
			return m.unit
		}
	}
	return Key{}
}

func (s *store) contentsKey(j job, r *depend.Record) Key {
	return cache.NewKey(append([]string{"contents", s.jobKey(j).String()}, r.Contents()...)...)
}

func (s *store) decode(key Key) *ir.Unit {
	data, _ := s.disk.Get(key)
	unit, _ := codec.Decode(data)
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
			m.recipe, _ = s.disk.Get(m.recipeKey)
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

// keep notes a worker's answer to a job that started at a time, and returns the unit's key.
func (s *store) keep(j job, unsaved overlay.Files, last manifest, answer *response, started time.Time) Key {
	m, view := last, s.memory.View(unsaved)
	m.unit = cache.NewKey("unit", string(answer.Unit))
	if answer.Trace != nil {
		m.record = view.Record(*answer.Trace, started)
		if m.recipe, m.recipeKey = answer.Recipe, (Key{}); m.recipe != nil {
			m.recipeKey = cache.NewKey("recipe", string(m.recipe))
		}
	}
	if m.record == nil || answer.Trace == nil && !view.Holds(m.record) { // a file changed meanwhile
		return m.unit
	}
	if !m.record.Unsaved {
		if answer.Recipe != nil {
			s.disk.Put(m.recipeKey, m.recipe)
		}
		s.disk.Put(m.unit, answer.Unit)
		s.disk.Put(s.contentsKey(j, m.record), m.unit[:])
	}
	s.note(j, m)
	return m.unit
}

// note makes a manifest the job's latest.
func (s *store) note(j job, m manifest) {
	if !m.record.Unsaved {
		s.disk.Put(s.jobKey(j), slices.Concat(m.unit[:], m.recipeKey[:], m.record.Bytes()))
		m.recipe = nil
	}
	s.remember(s.jobKey(j), m)
}
