//go:build e2e

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestSlowScripts needs no other tool. Its scripts make many runs on CUDA and OpenACC, which take too long for make test.
func TestSlowScripts(t *testing.T) { testscript.Run(t, scripts("testdata/slow")) }

// TestWithRealTools runs the scripts that need CMake, bear, pre-commit or a build of omplint.
func TestWithRealTools(t *testing.T) {
	// The scripts build with the user's module and build caches, although they have another home.
	settings, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GOFLAGS").Output()
	must(t, err)
	var goEnv map[string]string
	must(t, json.Unmarshal(settings, &goEnv))
	checkout := copyOfCheckout(t)

	params := scripts("testdata/e2e")
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		for name, value := range goEnv {
			env.Setenv(name, value)
		}
		env.Setenv("CGO_ENABLED", "0")
		env.Setenv("CHECKOUT", checkout)
		env.Setenv("PLATFORM", runtime.GOOS+"-"+runtime.GOARCH)
		return setup(env)
	}
	testscript.Run(t, params)
}

// copyOfCheckout commits the work tree as it is, edits included, to a new repository.
func copyOfCheckout(t *testing.T) string {
	dir := t.TempDir()
	git := func(in string, args ...string) string {
		command := exec.Command("git", append([]string{"-C", in, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
		var complaint bytes.Buffer
		command.Stderr = &complaint
		output, err := command.Output()
		if err != nil {
			t.Fatalf("git %s: %v: %s", args[0], err, &complaint)
		}
		return string(output)
	}
	for name := range strings.SplitSeq(git("../..", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		info, err := os.Stat(filepath.Join("../..", name))
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		content, err := os.ReadFile(filepath.Join("../..", name))
		must(t, err)
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), content, info.Mode()))
	}
	git(dir, "init", "-q")
	git(dir, "add", ".")
	git(dir, "commit", "-qm", "copy")
	git(dir, "tag", "v0")
	return dir
}
