// Package filestest lays out trees of files for tests.
package filestest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"omplint/internal/files"
)

// Tree writes files to a new directory, and returns its path with links resolved.
func Tree(t testing.TB, texts map[string]string) string {
	t.Helper()
	dir := files.Real(t.TempDir())
	Write(t, dir, texts)
	return dir
}

// Write writes files, by their paths from dir. "$ROOT" in a text stands for dir.
func Write(t testing.TB, dir string, texts map[string]string) {
	t.Helper()
	for name, text := range texts {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "$ROOT", dir)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
