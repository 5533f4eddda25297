package cache

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// Trimming leaves 1/slack of the limit free, and happens a few times before that is used up.
	slack         = 4
	trimsPerSlack = 8
	blockSize     = 4096
)

// wrote trims now and then, since weighing a full cache takes longer than a short run. A run that
// writes little trims with a chance in proportion to what it wrote, and the key is the die.
func (c *Cache) wrote(key Key, size int64) {
	size += blockSize
	interval := max(1, c.limit/slack/trimsPerSlack)
	if c.unweighed.Add(size) >= interval || int64(binary.LittleEndian.Uint32(key[:]))%interval < size {
		c.unweighed.Store(0)
		c.trim()
	}
}

// trim removes the entries that have gone unused the longest, and no other file.
func (c *Cache) trim() {
	listing, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	for _, item := range listing {
		if info, err := item.Info(); err == nil && strings.HasSuffix(item.Name(), entrySuffix) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := c.limit - c.limit/slack
	for _, entry := range entries {
		if room -= entry.Size() + blockSize; room < 0 {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}
