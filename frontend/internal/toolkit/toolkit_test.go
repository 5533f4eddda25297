package toolkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"omplint/internal/ir"
)

func TestInstalledTakesTheNewestVersion(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"cuda-9.2", "cuda-12.9", "cuda-12.10"} {
		root := filepath.Join(dir, name)
		if err := errors.Join(os.Mkdir(root, 0o700), os.WriteFile(filepath.Join(root, "cuda_runtime.h"), nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	usual := layouts[ir.CUDA]
	t.Cleanup(func() { layouts[ir.CUDA] = usual })
	layouts[ir.CUDA] = layout{marks: []string{"cuda_runtime.h"}, prefixes: []string{filepath.Join(dir, "cuda-*")}}
	t.Setenv("CONDA_PREFIX", "")

	if got, want := Installed(ir.CUDA).Include, filepath.Join(dir, "cuda-12.10"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
