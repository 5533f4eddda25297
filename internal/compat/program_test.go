package compat

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"omplint/internal/files/filestest"
)

// The program is built as a module of its own, so that it cannot import an internal package.
func TestGoProgram(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		root, err := filepath.Abs("../..")
		must(t, err)
		// With omplint's own requirements, the build needs nothing that is not at hand.
		_, requirements, _ := strings.Cut(read(t, "../../go.mod"), "\n")
		module := filestest.Tree(t, map[string]string{
			"go.mod": "module example.com/outsider\n" + requirements + "require omplint v0.0.0\nreplace omplint => " + strconv.Quote(root) + "\n",
			"go.sum": read(t, "../../go.sum"),
		})
		must(t, os.CopyFS(module, os.DirFS(filepath.Join(dir, "program"))))

		var messages strings.Builder
		command := exec.CommandContext(t.Context(), "go", "run", ".")
		command.Dir, command.Stderr = module, &messages
		command.Env = append(command.Environ(), "GOPROXY=off", "GOWORK=off")
		output, err := command.Output()
		if err != nil {
			t.Fatalf("%v\n%s", err, &messages)
		}
		if want := read(t, filepath.Join(module, "output.txt")); string(output) != want {
			t.Errorf("the program printed\n%s\nwant\n%s", output, want)
		}
	})
}
