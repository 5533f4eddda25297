package frontend

import (
	"fmt"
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

// store knows which unit a job gave, and on what files that depended. On disk a unit is under its
// own key, and a job's key leads to a manifest: the unit's key and then the record of the files.
type store struct {
	disk    *cache.Cache
	memory  depend.Memory
	setting string // all beside the job and the files that a unit depends on

	mu sync.Mutex
	// recent holds each job's latest manifests, the newest first. Those of unsaved text are only here.
	recent map[Key][]manifest
}

type manifest struct {
	unit   Key
	record *depend.Record
}

// searchVariables holds the environment variables that change where Clang finds headers.
var searchVariables = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET", "CONDA_BUILD_SYSROOT",
	"CCC_OVERRIDE_OPTIONS", "CLANG_NO_DEFAULT_CONFIG",
}

func newStore(disk *cache.Cache, install llvm.Install, maxFileSize int64) *store {
	setting := fmt.Sprintln(install, maxFileSize)
	for _, path := range []string{install.Clang, install.Library} {
		if info, err := os.Stat(path); err == nil {
			setting += fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, name := range searchVariables {
		setting += fmt.Sprintf("%q", os.Getenv(name))
	}
	return &store{disk: disk, setting: setting, recent: map[Key][]manifest{}}
}

func (s *store) jobKey(j job) Key { return cache.NewKey("manifest", s.setting, j.canonical()) }

// key returns that of the job's unit, or the zero Key if no manifest holds.
func (s *store) key(j job, view *depend.View) Key {
	jobKey := s.jobKey(j)
	s.mu.Lock()
	recent := s.recent[jobKey]
	s.mu.Unlock()
	for _, m := range recent {
		if view.Holds(m.record) {
			return m.unit
		}
	}
	data, _ := s.disk.Get(jobKey)
	if len(data) < len(Key{}) {
		return Key{}
	}
	record, ok := depend.Parse(data[len(Key{}):])
	if !ok {
		return Key{}
	}
	m := manifest{Key(data), record}
	if !view.Holds(record) {
		return Key{}
	}
	s.remember(jobKey, m)
	return m.unit
}

func (s *store) remember(jobKey Key, m manifest) {
	const kept = 2 // as saved, and as it is being edited
	s.mu.Lock()
	defer s.mu.Unlock()
	older := slices.DeleteFunc(slices.Clone(s.recent[jobKey]), func(old manifest) bool { return old.record.Unsaved == m.record.Unsaved })
	s.recent[jobKey] = append([]manifest{m}, older[:min(len(older), kept-1)]...)
}

// unit returns the job's unit from disk, or nil.
func (s *store) unit(j job, unsaved overlay.Files) (*ir.Unit, Key) {
	if s.disk == nil {
		return nil, Key{}
	}
	key := s.key(j, s.memory.View(unsaved))
	data, _ := s.disk.Get(key)
	unit, _ := codec.Decode(data)
	return unit, key
}

// keep notes a worker's answer to a job that started at a time, and returns the unit's key.
func (s *store) keep(j job, unsaved overlay.Files, answer *response, started time.Time) Key {
	key := cache.NewKey("unit", string(answer.Unit))
	record, ok := s.memory.View(unsaved).Record(answer.Trace, started)
	if !ok {
		return key
	}
	s.remember(s.jobKey(j), manifest{key, record})
	if !record.Unsaved {
		s.disk.Put(key, answer.Unit)
		s.disk.Put(s.jobKey(j), append(key[:], record.Bytes()...))
	}
	return key
}
