package depend

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"omplint/frontend/internal/overlay"
)

// Memory remembers what has been learnt of files and directories, for as long as their stamps hold.
// Its zero value is ready, and it is safe for concurrent use.
type Memory struct {
	contents sync.Map // a version to its *content
	entries  sync.Map // an entry to whether it is a file
}

type version struct {
	path  string
	stamp stamp
}

type entry struct {
	dir  version
	name string
}

// View is the files as they are at about one moment: it asks about each path once.
type View struct {
	memory  *Memory
	unsaved overlay.Files
	now     time.Time
	infos   map[string]fs.FileInfo
	read    map[string]*content
}

// View starts a look at the files, with unsaved text in the place of some.
func (m *Memory) View(unsaved overlay.Files) *View {
	return &View{memory: m, unsaved: unsaved, now: time.Now(), infos: map[string]fs.FileInfo{}, read: map[string]*content{}}
}

// HasUnsaved reports whether the view has any unsaved text.
func (v *View) HasUnsaved() bool { return len(v.unsaved) > 0 }

// stat returns nil for what does not exist.
func (v *View) stat(path string) fs.FileInfo {
	info, known := v.infos[path]
	if !known {
		info, _ = os.Stat(path)
		v.infos[path] = info
	}
	return info
}

func (v *View) isUnsaved(path string) bool {
	_, unsaved := v.unsaved.Lookup(path, v.stat(path))
	return unsaved
}

// content returns nil for what cannot be read.
func (v *View) content(path string) *content {
	c, known := v.read[path]
	if !known {
		c = v.readContent(path)
		v.read[path] = c
	}
	return c
}

func (v *View) readContent(path string) *content {
	info := v.stat(path)
	if text, unsaved := v.unsaved.Lookup(path, info); unsaved {
		return examine(path, text)
	}
	if info == nil || !info.Mode().IsRegular() {
		return nil
	}
	key := version{path, stampOf(info).settled(v.now)}
	if known, ok := v.memory.contents.Load(key); ok {
		return known.(*content)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	c := examine(path, text)
	if key.stamp != (stamp{}) {
		v.memory.contents.Store(key, c)
	}
	return c
}

// holds reports whether a directory has a file of that name.
func (v *View) holds(dir, name string) bool {
	path := dir + string(filepath.Separator) + name
	if v.unsaved.AddsFile(name) && v.isUnsaved(path) {
		return true
	}
	key := entry{version{dir, stampOf(v.stat(dir)).settled(v.now)}, name}
	if key.dir.stamp == missing {
		return false
	}
	if known, ok := v.memory.entries.Load(key); ok {
		return known.(bool)
	}
	info := v.stat(path)
	isFile := info != nil && !info.IsDir()
	if key.dir.stamp != (stamp{}) {
		v.memory.entries.Store(key, isFile)
	}
	return isFile
}
