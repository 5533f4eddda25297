//go:build e2e

package bottest

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"omplint/internal/report/sariftest"
)

const actionReference = "OWNER/omplint@REF"

type step struct {
	ID, Uses, Run string
	With, Env     map[string]string
	Dir           string `yaml:"working-directory"`
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

func parse[T any](t *testing.T, document string) (value T) {
	t.Helper()
	must(t, yaml.Unmarshal([]byte(document), &value))
	return value
}

func readAction(t *testing.T) action { return parse[action](t, read(t, top, "action.yml")) }

// workflowSteps are the steps of the manual's workflow that contains a word.
func workflowSteps(t *testing.T, word string) []step {
	return parse[struct {
		Jobs map[string]struct{ Steps []step }
	}](t, examples(t, "yaml", word)[0]).Jobs["omplint"].Steps
}

func inputsOf(steps []step) map[string]string {
	return steps[slices.IndexFunc(steps, func(s step) bool { return s.Uses == actionReference })].With
}

// runAction runs the action's main step, and checks that its output is its exit status.
func (r repository) runAction(with map[string]string, env ...string) outcome {
	r.t.Helper()
	a := readAction(r.t)
	pairs := []string{"${{ runner.temp }}", r.home}
	for name, input := range a.Inputs {
		value, given := with[name]
		if !given {
			value = input.Default
		}
		pairs = append(pairs, "${{ inputs."+name+" }}", value)
	}
	expand := strings.NewReplacer(pairs...).Replace

	check := a.Runs.Steps[slices.IndexFunc(a.Runs.Steps, func(s step) bool { return s.ID == "check" })]
	output := filepath.Join(r.t.TempDir(), "output")
	env = append(env, "GITHUB_OUTPUT="+output)
	for name, value := range check.Env {
		env = append(env, name+"="+expand(value))
	}
	r.dir = filepath.Join(r.dir, expand(check.Dir))
	got := r.bash(expand(check.Run), env...)
	if outputs := read(r.t, output); outputs != fmt.Sprintf("exit-status=%d\n", got.status) {
		r.t.Errorf("the outputs are %q after %+v", outputs, got)
	}
	return got
}

// runWorkflow runs a workflow's first script, which configures the project, and then the action.
func (r repository) runWorkflow(steps []step) outcome {
	r.succeed(steps[slices.IndexFunc(steps, func(s step) bool { return s.Run != "" })].Run)
	return r.runAction(inputsOf(steps))
}

func TestActionlint(t *testing.T) {
	if _, err := exec.LookPath("shellcheck"); err != nil {
		t.Fatalf("actionlint would skip the scripts: %v", err)
	}
	r, metadata := newRepository(t), read(t, top, "action.yml")
	r.write("action.yml", metadata)
	for i, workflow := range examples(t, "yaml", actionReference) {
		r.write(fmt.Sprintf(".github/workflows/example%d.yml", i), strings.ReplaceAll(workflow, actionReference, "./"))
	}

	// actionlint does not read the steps of a composite action, so it gets them as a workflow.
	steps := "on:\n  workflow_call:\n    inputs:\n"
	for _, name := range slices.Sorted(maps.Keys(readAction(t).Inputs)) {
		steps += "      " + name + ": {type: string}\n"
	}
	_, body, _ := strings.Cut(metadata, "\n  steps:\n")
	steps += "jobs:\n  action:\n    runs-on: ubuntu-latest\n    steps:\n" + body
	r.write(".github/workflows/steps.yml", steps)
	r.succeed("actionlint")

	for good, bad := range map[string]string{"inputs.diff": "inputs.dif", `cd "$GITHUB_ACTION_PATH"`: "cd $GITHUB_ACTION_PATH"} {
		r.write(".github/workflows/steps.yml", strings.Replace(steps, good, bad, 1))
		if got := r.bash("actionlint"); got.status != 1 {
			t.Errorf("actionlint takes %s: %+v", bad, got)
		}
	}
}

func TestThePageListsEveryInput(t *testing.T) {
	for name := range readAction(t).Inputs {
		if !strings.Contains(read(t, top, "docs/review-bots.md"), "\n| `"+name+"` |") {
			t.Errorf("%s is not in the table", name)
		}
	}
}

func TestActionBuildsOmplint(t *testing.T) {
	r, temp := newRepository(t), t.TempDir()
	actionPath, err := filepath.Abs(top)
	must(t, err)
	pathFile := filepath.Join(temp, "path")
	r.succeed(readAction(t).Runs.Steps[1].Run, append(os.Environ(), "GITHUB_ACTION_PATH="+actionPath, "RUNNER_TEMP="+temp, "GITHUB_PATH="+pathFile)...)
	if version := r.succeed(`"$(cat "$FILE")/omplint" version`, "FILE="+pathFile); !strings.Contains(version, "clang") {
		t.Errorf("omplint version prints %q", version)
	}
}

func TestActionRestoresAndSavesWhatOmplintCaches(t *testing.T) {
	r := pullRequest(t)
	r.runWorkflow(workflowSteps(t, "diff: HEAD^"))
	var used []string
	for _, s := range readAction(t).Runs.Steps {
		if strings.HasPrefix(s.Uses, "actions/cache/") {
			used = append(used, s.Uses)
			dir := strings.Replace(s.With["path"], "${{ runner.temp }}", r.home, 1)
			if entries, _ := filepath.Glob(dir + "/omplint/*.entry"); len(entries) == 0 {
				t.Errorf("%s names %s, which holds no entry", s.Uses, dir)
			}
		}
	}
	if len(used) != 2 {
		t.Errorf("want a restore and a save, got %q", used)
	}
}

func TestInputsReachOmplintAsTheyAre(t *testing.T) {
	for _, s := range readAction(t).Runs.Steps {
		if strings.Contains(s.Run, "${{") {
			t.Errorf("an expression is pasted into a script:\n%s", s.Run)
		}
	}

	r, bin := newRepository(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "omplint"), []byte("#!/bin/sh\nprintf '%s\\n' \"$@\"\n"), 0o755))
	const odd = "a \"b\" $(echo c) `echo d`; * \\e"
	got := r.runAction(map[string]string{
		"format": odd, "fail-on": odd, "build-dir": odd, "toolchain": odd, "diff": odd, "baseline": odd, "output": odd,
		"paths": odd + "\n\n--fix\n/abs\n", "compiler-flags": "-DA=" + odd + "\n-Iinc\n",
	}, "PATH="+bin+":"+os.Getenv("PATH"))
	want := []string{
		"--format", odd, "--fail-on", odd, "-p", odd, "--toolchain", odd, "--diff", odd, "--baseline", odd, "-o", odd,
		"./" + odd, "./--fix", "/abs", "--", "-DA=" + odd, "-Iinc", "",
	}
	if args := strings.Split(got.stdout, "\n"); !slices.Equal(args, want) {
		t.Errorf("omplint got\n%q, want\n%q", args, want)
	}
}

func TestAnnotations(t *testing.T) {
	r, steps := pullRequest(t), workflowSteps(t, "diff: HEAD^")
	annotation := fmt.Sprintf("::warning file=%s,line=%d,", sourcePath, leakLine)
	for name, got := range map[string]outcome{
		"the workflow":        r.runWorkflow(steps),
		"no inputs":           r.runAction(nil),
		"from a subdirectory": r.runAction(map[string]string{"working-directory": "my src", "paths": "scale.c", "compiler-flags": "-DUNUSED"}),
	} {
		if got.status != 1 || !strings.HasPrefix(got.stdout, annotation) || strings.Count(got.stdout, "\n") != 1 {
			t.Errorf("%s: want one annotation %s, got %+v", name, annotation, got)
		}
	}

	r.write(sourcePath, "// A comment moves the old finding.\n"+read(t, r.dir, sourcePath))
	r.succeed("git commit -q -a -m innocent")
	if got := r.runAction(inputsOf(steps)); got.status != 0 || got.stdout != "" {
		t.Errorf("an innocent change gives %+v", got)
	}
}

func TestCodeScanning(t *testing.T) {
	r, steps := pullRequest(t), workflowSteps(t, "upload-sarif")
	if got := r.runWorkflow(steps); got.status != 0 {
		t.Fatalf("the upload would be skipped: %+v", got)
	}
	log := read(t, r.dir, steps[len(steps)-1].With["sarif_file"])
	sariftest.Validate(t, []byte(log))
	if !strings.Contains(log, `"ruleId": "missing-exit-data"`) || !strings.Contains(log, `"uri": "my%20src/scale.c"`) {
		t.Errorf("the log is\n%s", log)
	}
	if strings.Contains(log, `"text": ""`) || strings.Contains(log, r.dir) {
		t.Errorf("the log has an empty text or the checkout's path:\n%s", log)
	}

	r.write(sourcePath, "#include \"missing.h\"\n"+read(t, r.dir, sourcePath))
	if got := r.runAction(inputsOf(steps)); got.status != 2 {
		t.Errorf("with a file not analysed the step gives %+v", got)
	}
}
