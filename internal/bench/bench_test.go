package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestBaselineParsesOnceWithTheProjectsFlags(t *testing.T) {
	c := Command{Arguments: strings.Fields("c++ -I inc -DX=1 -isystem /mpi -fopenmp-targets=nvptx64 -std=c++17 -Werror -o a.o -c a.cpp")}
	if got, want := c.parseFlags(), strings.Fields("-fopenmp -w -I inc -DX=1 -isystem /mpi -std=c++17"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEditsGoToACopy(t *testing.T) {
	project := t.TempDir()
	commands, err := Generate(project, 0.03)
	if err != nil {
		t.Fatal(err)
	}
	w, err := newWorkspace(t.TempDir(), append(commands, commands[0]))
	if err != nil {
		t.Fatal(err)
	}
	if len(w.commands) != 3 {
		t.Errorf("the baseline has %d files, want each of the 3 once", len(w.commands))
	}
	written, err := ReadCommands(w.dir)
	if err != nil {
		t.Fatal(err)
	}
	if c := written[0]; c.File != filepath.Join(w.dir, "module0.cpp") || !slices.Contains(c.Arguments, c.File) {
		t.Errorf("the database does not name the copy: %+v", c)
	}
	if _, err := os.Stat(filepath.Join(w.dir, "field.hpp")); err != nil {
		t.Errorf("the header was not copied: %v", err)
	}
}

func TestAKernelIsAddedOnlyWhereAStatementMayStand(t *testing.T) {
	for before, want := range map[string]bool{
		"f();\n": true, "{ // why\n\n  // how\n#ifdef GPU\n": true, "if (gpu)\n": false, "f();\n#pragma omp task\n": false, "f(); \\\n": false,
	} {
		for _, directive := range []string{"#pragma omp target", `  OFFLOAD("omp target`} {
			if got := directivePattern.MatchString(before + directive); got != want {
				t.Errorf("after %q: got %v", before, got)
			}
		}
	}
}

func TestAnotherBuildIsDividedByTheFirst(t *testing.T) {
	var runs []Cost
	for _, seconds := range []int{4, 90, 1, 3, 2} {
		runs = append(runs, Cost{Wall: time.Duration(seconds) * time.Second})
	}
	r := Result{Baseline: Cost{Wall: time.Minute}, Build: Build{Cold: Cost{Wall: 2 * time.Second}}, Against: []Build{{Path: "old", Cold: median(runs)}}}
	_, comparison, _ := strings.Cut(r.Table(nil), "\nold, ")
	const want = "empty cache 3.000 2.000 - - 1.500" // the median, the spread and the ratio
	if !strings.Contains(strings.Join(strings.Fields(comparison), " "), want) {
		t.Errorf("want %q in\n%s", want, comparison)
	}
}

func TestRunAllCountsFailuresAndMemory(t *testing.T) {
	shell := func(script string) *exec.Cmd { return exec.CommandContext(t.Context(), "sh", "-c", script) }
	cost, err := runAll(t.Context(), []*exec.Cmd{shell("exit 1"), shell("exit 2"), shell("sleep 1; true")}, 2, 1)
	if err != nil || cost.Failed != 1 || runtime.GOOS == "linux" && cost.Memory == 0 {
		t.Errorf("%+v, %v", cost, err)
	}
}
