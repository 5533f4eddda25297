// Package headers holds declarations of the OpenMP and MPI interfaces, for machines that lack them.
package headers

import (
	"embed"
	"os"
	"path/filepath"
)

//go:embed include
var files embed.FS

// Install writes the headers under dir, and returns the directory to search after all others.
func Install(dir string) (string, error) {
	return filepath.Join(dir, "include"), os.CopyFS(dir, files)
}
