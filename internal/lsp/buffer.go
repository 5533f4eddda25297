package lsp

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"omplint/internal/source"
)

// buffer is one version of a document that the editor has open.
type buffer struct {
	uri uri.URI
	// path is how the editor spells the file, and realPath has its links resolved. A compilation
	// database may use either.
	path, realPath string
	version        int32
	text           []byte
}

// extensions gives an unsaved document's language a file name. Editors have two names for CUDA.
var extensions = map[protocol.LanguageKind]string{protocol.LanguageKindC: ".c", "cuda-cpp": ".cu", "cuda": ".cu", "hip": ".hip"}

// newBuffer fails for what is not a file and cannot stand in for one.
func newBuffer(item protocol.TextDocumentItem) (b buffer, ok bool) {
	path := filepath.Clean(item.URI.FsPath())
	switch item.URI.Scheme() {
	case "file":
	case "untitled":
		path, _ = filepath.Abs(path + cmp.Or(extensions[item.LanguageID], ".cpp"))
	default:
		return buffer{}, false
	}
	// A buffer with no name may come as the root directory.
	if info, err := os.Stat(path); !filepath.IsAbs(path) || err == nil && !info.Mode().IsRegular() {
		return buffer{}, false
	}
	return buffer{uri: item.URI, path: path, realPath: realPath(path), version: item.Version, text: []byte(item.Text)}, true
}

// realPath resolves the links in the path of a file that need not exist yet.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

// is reports whether path names b's file. It runs over every file of a program at each keystroke,
// so it asks the file system only where the last element matches.
func (b buffer) is(path string) bool {
	if path == b.path || path == b.realPath {
		return true
	}
	name := filepath.Base(path)
	return (name == filepath.Base(b.path) || name == filepath.Base(b.realPath)) && realPath(path) == b.realPath
}

func (b buffer) unsaved() bool {
	saved, err := os.ReadFile(b.path)
	return err != nil || !bytes.Equal(saved, b.text)
}

// changed returns text after a change. The server asks for whole documents, but takes parts too.
func changed(text []byte, change protocol.TextDocumentContentChangeEvent, unit source.Unit) []byte {
	switch change := change.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		return []byte(change.Text)
	case *protocol.TextDocumentContentChangePartial:
		file := source.NewFile(text)
		offset := func(position protocol.Position) int {
			if offset, ok := file.Offset(place(file, position, unit)); ok {
				return offset
			}
			return len(text)
		}
		return slices.Concat(text[:offset(change.Range.Start)], []byte(change.Text), text[offset(change.Range.End):])
	}
	return text
}
