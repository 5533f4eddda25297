// Package files resolves and reads the paths that an untrusted repository names, and writes files whole.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// ReadText returns a file's content without its byte order mark. It refuses a file of more than
// limit bytes, and devices and pipes, which may never end. Its errors do not repeat the path.
func ReadText(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > limit:
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	}
	text, err := os.ReadFile(path)
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return nil, errors.New("the file is in UTF-16; save it as UTF-8")
	}
	return bytes.TrimPrefix(text, []byte("\xef\xbb\xbf")), Cause(err)
}

// Cause strips the operation and the path from the error of a file operation.
func Cause(err error) error {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		return wrapped.Err
	}
	if wrapped, ok := errors.AsType[*os.LinkError](err); ok {
		return wrapped.Err
	}
	return err
}

// Exists reports whether path leads to a regular file.
func Exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Abs resolves path against the absolute directory dir.
func Abs(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Real resolves the symbolic links in as much of an absolute path as exists.
func Real(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Real(dir), filepath.Base(path))
	}
	return path
}

// Below returns the way from dir to path, if path is dir or lies under it.
func Below(dir, path string) (relative string, ok bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// SharedDepth counts the directories that lie above both of two files.
func SharedDepth(a, b string) (n int) {
	first, second := strings.Split(filepath.Dir(a), "/"), strings.Split(filepath.Dir(b), "/")
	for n < len(first) && n < len(second) && first[n] == second[n] {
		n++
	}
	return n
}

// Ancestors yields dir and each directory above it.
func Ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != filepath.Dir(at); at = filepath.Dir(at) {
		}
	}
}

// RepositoryRoot is the top of the repository that dir is in, or else dir.
func RepositoryRoot(dir string) string {
	for above := range Ancestors(dir) {
		if _, err := os.Stat(filepath.Join(above, ".git")); err == nil {
			return above
		}
	}
	return dir
}
