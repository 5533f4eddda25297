//go:build e2e

package lint

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Build compiles this checkout's omplint for a test, and returns the executable's path.
func Build(t *testing.T) string {
	t.Helper()
	executable := filepath.Join(t.TempDir(), "omplint")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", executable, "omplint/cmd/omplint").CombinedOutput(); err != nil {
		t.Fatalf("building omplint: %v\n%s", err, output)
	}
	return executable
}
