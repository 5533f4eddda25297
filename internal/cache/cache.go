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

// DefaultLimit is the bound on a cache's size, in bytes, where the user sets none.
const DefaultLimit = 2 << 30

// Cache is a directory of entries. A nil *Cache holds nothing.
type Cache struct {
	dir   string
	limit int64
	// An entry's time of modification is that of its last use. Trim spares those used since opened.
	opened time.Time
	// written counts the bytes that have been put since the last Trim.
	written atomic.Int64
}

// Open returns the cache in dir, which is made when first written to, or nil if dir is empty.
func Open(dir string, limit int64) *Cache {
	if dir == "" {
		return nil
	}
	return &Cache{dir: dir, limit: limit, opened: time.Now()}
}

func (c *Cache) path(key Key) string { return filepath.Join(c.dir, key.String()+entrySuffix) }

const (
	entrySuffix  = ".entry"
	checksumSize = 4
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
	c.Keep(key)
	return entry[checksumSize:], true
}

// Keep counts an entry as used, without reading it.
func (c *Cache) Keep(key Key) {
	if c != nil {
		now := time.Now()
		_ = os.Chtimes(c.path(key), now, now)
	}
}

// Put stores data under key. A reader sees either the old entry or the new one.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil || os.MkdirAll(c.dir, 0o700) != nil {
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
	c.Keep(key) // the file system's own clock may lag behind opened
	c.written.Add(int64(len(data)) + blockSize)
}
