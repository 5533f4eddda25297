package cache

import (
	"io/fs"
	"math/rand/v2"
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

// Trim removes the entries that have gone unused the longest, and no other file. It spares those that
// have been used since the cache was opened, so a project that is larger than the limit is kept whole.
//
// To weigh a full cache takes longer than a short run. So a run that wrote little trims only by
// chance, in proportion to what it wrote.
func (c *Cache) Trim() {
	if c == nil || c.written.Swap(0) <= rand.Int64N(max(1, c.limit/slack/trimsPerSlack)) {
		return
	}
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
		if room -= entry.Size() + blockSize; room < 0 && entry.ModTime().Before(c.opened) {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}
