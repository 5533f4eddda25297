//go:build e2e

package bottest

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

type gitLabJob struct {
	Script    []string
	Variables map[string]string
	Cache     struct{ Paths []string }
	Artifacts struct{ Reports struct{ CodeQuality string } }
}

type qualityIssue struct {
	CheckName   string `json:"check_name"`
	Fingerprint string
	Location    struct {
		Path  string
		Lines struct{ Begin int }
	}
}

func TestGitLabJob(t *testing.T) {
	r, job := pullRequest(t), parse[map[string]gitLabJob](t, examples(t, "yaml", "codequality")[0])["omplint"]
	var env []string
	for name, value := range job.Variables {
		env = append(env, name+"="+strings.Replace(value, "$CI_PROJECT_DIR", r.dir, 1))
	}
	onlyIssue := func(line int) qualityIssue {
		r.succeed(strings.Join(job.Script, "\n"), env...)
		var issues []qualityIssue
		must(t, json.Unmarshal([]byte(read(t, r.dir, job.Artifacts.Reports.CodeQuality)), &issues))
		if len(issues) != 1 || issues[0].CheckName != "missing-exit-data" || issues[0].Location.Path != sourcePath || issues[0].Location.Lines.Begin != line {
			t.Fatalf("want one leak on line %d, got %+v", line, issues)
		}
		return issues[0]
	}
	before := onlyIssue(leakLine)
	if entries, _ := filepath.Glob(filepath.Join(r.dir, job.Cache.Paths[0], "*.entry")); len(entries) == 0 {
		t.Errorf("the job caches %s, which holds no entry", job.Cache.Paths[0])
	}
	r.write(sourcePath, "\n\n"+read(t, r.dir, sourcePath))
	if after := onlyIssue(leakLine + 2); before.Fingerprint == "" || after.Fingerprint != before.Fingerprint {
		t.Errorf("the fingerprint %q became %q when the lines moved", before.Fingerprint, after.Fingerprint)
	}
}
