package driver

import (
	"maps"
	"os"
	"path/filepath"
	"sync"

	"omplint/internal/cache"
	"omplint/internal/ir/codec"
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
	memory map[memoKey]*remembered[T] // nil to keep nothing in memory
}

// A memoKey is a digest that is the same in every copy of a project, and the copy whose paths are wanted.
type memoKey struct {
	digest   cache.Key
	checkout cache.Checkout
}

type remembered[T any] struct {
	value T
	idle  int
}

func newMemo[T any](disk *cache.Cache, inMemory bool) *memo[T] {
	m := &memo[T]{disk: disk}
	if inMemory {
		m.memory = map[memoKey]*remembered[T]{}
	}
	return m
}

func (m *memo[T]) get(key memoKey) (value T, ok bool) {
	if value, ok := m.recall(key); ok {
		return value, true
	}
	data, ok := m.disk.Get(key.digest)
	if !ok {
		return value, false
	}
	stored, err := codec.Unmarshal[T](data, key.checkout.Restore)
	if err != nil {
		return value, false
	}
	m.remember(key, *stored)
	return *stored, true
}

func (m *memo[T]) put(key memoKey, value T) {
	m.remember(key, value)
	if m.disk != nil {
		m.disk.Put(key.digest, codec.Marshal(&value, key.checkout.Strip))
	}
}

func (m *memo[T]) recall(key memoKey) (value T, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept, ok := m.memory[key]
	if !ok {
		return value, false
	}
	kept.idle = 0
	return kept.value, true
}

func (m *memo[T]) remember(key memoKey, value T) {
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
	maps.DeleteFunc(m.memory, func(_ memoKey, kept *remembered[T]) bool {
		kept.idle++
		return kept.idle > memoRuns
	})
}
