// Package cache keeps bytes on disk between runs. It never fails: an entry that is missing, damaged
// or cannot be written only costs time. Any number of processes may share one directory.
package cache

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"
)

// DefaultLimit is the bound on a cache's size, in bytes.
const DefaultLimit = 1 << 30

// Cache is a directory of entries. A nil *Cache holds nothing.
type Cache struct {
	dir   string
	limit int64
	// unweighed counts the bytes that this process has written since it last trimmed.
	unweighed atomic.Int64
}

// Open returns the cache in dir, which is made when first written to, or nil if dir is empty.
func Open(dir string, limit int64) *Cache {
	if dir == "" {
		return nil
	}
	return &Cache{dir: dir, limit: limit}
}

func (c *Cache) path(key Key) string { return filepath.Join(c.dir, key.String()+entrySuffix) }

const (
	entrySuffix  = ".entry"
	checksumSize = 4
	// An entry's time of last use is kept to this precision, so that most reads write nothing.
	useResolution = time.Hour
)

// checksum covers the key too, so that an entry under another's name counts as damaged.
func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, data)
}

// Get returns the bytes that were put under key.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	path := c.path(key)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < checksumSize || binary.LittleEndian.Uint32(entry) != checksum(key, entry[checksumSize:]) {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > useResolution {
		_ = os.Chtimes(path, now, now)
	}
	return entry[checksumSize:], true
}

// Put stores data under key. A reader sees either the old entry or the new one.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil || int64(len(data)) > c.limit/slack || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(c.dir, "*"+entrySuffix)
	if err != nil {
		return
	}
	_, err = file.Write(slices.Concat(binary.LittleEndian.AppendUint32(nil, checksum(key, data)), data))
	if file.Close() != nil || err != nil || os.Rename(file.Name(), c.path(key)) != nil {
		_ = os.Remove(file.Name())
	}
	c.wrote(key, int64(len(data)))
}
