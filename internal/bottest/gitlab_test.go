//go:build e2e

package bottest

import (
	"encoding/json"
	"strings"
	"testing"
)

type gitLabJob struct {
	Script    []string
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
	onlyIssue := func(line int) qualityIssue {
		r.succeed(strings.Join(job.Script, "\n"))
		var issues []qualityIssue
		must(t, json.Unmarshal([]byte(read(t, r.dir, job.Artifacts.Reports.CodeQuality)), &issues))
		if len(issues) != 1 || issues[0].CheckName != "missing-exit-data" || issues[0].Location.Path != sourcePath || issues[0].Location.Lines.Begin != line {
			t.Fatalf("want one leak on line %d, got %+v", line, issues)
		}
		return issues[0]
	}
	before := onlyIssue(leakLine)
	r.write(sourcePath, "\n\n"+read(t, r.dir, sourcePath))
	if after := onlyIssue(leakLine + 2); before.Fingerprint == "" || after.Fingerprint != before.Fingerprint {
		t.Errorf("the fingerprint %q became %q when the lines moved", before.Fingerprint, after.Fingerprint)
	}
}
