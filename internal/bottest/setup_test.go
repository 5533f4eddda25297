//go:build e2e

package bottest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const top = "../.."

// TestMain puts the programs on PATH. The two tools are built as modules of their own, so that
// their dependencies are not omplint's.
func TestMain(m *testing.M) {
	if err := runWithPrograms(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithPrograms(m *testing.M) (err error) {
	bin, err := os.MkdirTemp("", "omplint-bottest-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(bin)) }()
	for _, program := range []string{
		"omplint/cmd/omplint",
		"github.com/reviewdog/reviewdog/cmd/reviewdog@v0.20.3",
		"github.com/rhysd/actionlint/cmd/actionlint@v1.7.12",
	} {
		install := exec.Command("go", "install", program)
		install.Env = append(os.Environ(), "GOBIN="+bin)
		if out, err := install.CombinedOutput(); err != nil {
			return fmt.Errorf("go install %s: %w\n%s", program, err, out)
		}
	}
	if err := os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		return err
	}
	m.Run()
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

// examples are the fenced blocks of the manual's page that are in a language and contain a word.
func examples(t *testing.T, language, word string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, top, "docs/review-bots.md"), -1) {
		if strings.Contains(match[1], word) {
			blocks = append(blocks, match[1])
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("the page has no %s example with %q", language, word)
	}
	return blocks
}

// repository is a git repository of a test's own.
type repository struct {
	t         *testing.T
	dir, home string
}

func newRepository(t *testing.T) repository {
	r := repository{t, t.TempDir(), t.TempDir()}
	r.succeed("git init -q -b main && git config user.name test && git config user.email test@example.com")
	return r
}

const (
	sourcePath = "my src/scale.c"
	release    = "#pragma omp target exit data map(release: a[0:n])\n"
	// leakLine is that of the enter data, which the change does not touch.
	leakLine = 4
)

// pullRequest is a correct program on main, and a branch that only deletes a release from it.
func pullRequest(t *testing.T) repository {
	r := newRepository(t)
	correct := read(t, "testdata/scale.c")
	r.write("CMakeLists.txt", read(t, "testdata/CMakeLists.txt"))
	r.write(sourcePath, correct)
	r.succeed("git add . && git commit -q -m correct && git switch -q -c change")
	r.write(sourcePath, strings.Replace(correct, release, "", 1))
	r.succeed("git commit -q -a -m faulty")
	return r
}

func (r repository) write(name, content string) {
	path := filepath.Join(r.dir, name)
	must(r.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(r.t, os.WriteFile(path, []byte(content), 0o644))
}

// outcome is what a script did.
type outcome struct {
	stdout, stderr string
	status         int
}

// bash runs a script as a GitHub runner does. It sees none of the settings or tokens of a CI
// system that the test itself may be running in.
func (r repository) bash(script string, env ...string) outcome {
	r.t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, &stdout, &stderr
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.home}
	for _, setting := range os.Environ() {
		if strings.HasPrefix(setting, "OMPLINT_") {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Env = append(cmd.Env, env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		r.t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (r repository) succeed(script string, env ...string) string {
	r.t.Helper()
	got := r.bash(script, env...)
	if got.status != 0 {
		r.t.Fatalf("%s: %+v", script, got)
	}
	return got.stdout
}
