package driver

import (
	"bytes"
	"encoding/gob"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"omplint/internal/cache"
)

// cacheDir is where the user's cache lies, or "" if there is no such place.
func cacheDir() string {
	dir := os.Getenv("XDG_CACHE_HOME")
	if !filepath.IsAbs(dir) {
		var err error
		if dir, err = os.UserCacheDir(); err != nil {
			return ""
		}
	}
	return filepath.Join(dir, "omplint")
}

// memoRuns is how many runs an unused value stays in memory.
const memoRuns = 32

// A memo keeps values, which nobody may change, by a digest of all that they depend on.
type memo[T any] struct {
	disk *cache.Cache // nil to keep nothing on disk

	mu     sync.Mutex
	memory map[cache.Key]*remembered[T] // nil to keep nothing in memory
}

type remembered[T any] struct {
	value T
	idle  int
}

func newMemo[T any](disk *cache.Cache, inMemory bool) *memo[T] {
	m := &memo[T]{disk: disk}
	if inMemory {
		m.memory = map[cache.Key]*remembered[T]{}
	}
	return m
}

func (m *memo[T]) get(key cache.Key) (value T, ok bool) {
	if value, ok := m.recall(key); ok {
		return value, true
	}
	data, ok := m.disk.Get(key)
	if !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&value) != nil {
		return value, false
	}
	m.remember(key, value)
	return value, true
}

func (m *memo[T]) put(key cache.Key, value T) {
	m.remember(key, value)
	var data bytes.Buffer
	if m.disk != nil && gob.NewEncoder(&data).Encode(value) == nil {
		m.disk.Put(key, data.Bytes())
	}
}

func (m *memo[T]) recall(key cache.Key) (value T, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept, ok := m.memory[key]
	if !ok {
		return value, false
	}
	kept.idle = 0
	return kept.value, true
}

func (m *memo[T]) remember(key cache.Key, value T) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.memory != nil {
		m.memory[key] = &remembered[T]{value: value}
	}
}

// age is called once for each run.
func (m *memo[T]) age() {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.memory, func(_ cache.Key, kept *remembered[T]) bool {
		kept.idle++
		return kept.idle > memoRuns
	})
}
