//go:build e2e

package bottest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestReviewdogLocally(t *testing.T) {
	r := pullRequest(t)
	// As in an interactive shell, omplint's status of 1 does not fail the pipe.
	comments := r.succeed("set +o pipefail\n" + examples(t, "sh", "-reporter=local")[0])
	// The local reporter prints each result of the log that passes its filter.
	var result struct {
		RuleID  string
		Message struct{ Markdown string }
		Fixes   []json.RawMessage
	}
	must(t, json.Unmarshal([]byte(comments), &result))
	if result.RuleID != "missing-exit-data" || !strings.Contains(result.Message.Markdown, "\n1. `"+sourcePath) || len(result.Fixes) == 0 {
		t.Errorf("reviewdog prints %s", comments)
	}
}

type reviewComment struct {
	Path, Body string
	StartLine  int `json:"start_line"`
	Line       int
}

// reviewServer answers what reviewdog asks of GitHub, and passes on the comments of a review.
func reviewServer(t *testing.T, diff string) (url string, posted <-chan []reviewComment) {
	reviews := make(chan []reviewComment, 1)
	mux := http.NewServeMux()
	for pattern, answer := range map[string]string{
		"GET /repos/owner/repo":                  `{"html_url": "https://example.com/owner/repo"}`,
		"GET /repos/owner/repo/pulls/1":          diff,
		"GET /repos/owner/repo/pulls/1/comments": "[]",
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) })
	}
	mux.HandleFunc("POST /repos/owner/repo/pulls/1/reviews", func(_ http.ResponseWriter, request *http.Request) {
		var review struct{ Comments []reviewComment }
		if err := json.NewDecoder(request.Body).Decode(&review); err != nil {
			t.Error(err)
		}
		reviews <- review.Comments
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/", reviews
}

func TestReviewdogSuggestsAFixThatWorks(t *testing.T) {
	for name, test := range map[string]struct{ old, edited string }{
		"a line that is not ASCII": {"", ""},
		"an ASCII line":            {" /* größer als erlaubt */", ""},
		"a fix with several edits": {"{\n    return -1; /* größer als erlaubt */\n  }", "\n    return -1;"},
	} {
		t.Run(name, func(t *testing.T) {
			r, steps := pullRequest(t), workflowSteps(t, "github-pr-review")
			faulty := strings.Replace(read(t, r.dir, sourcePath), test.old, test.edited, 1)
			r.write(sourcePath, faulty)
			r.succeed("git commit -q -a --amend --no-edit")
			if got := r.runWorkflow(steps); got.status != 0 {
				t.Fatalf("reviewdog would be skipped: %+v", got)
			}

			url, posted := reviewServer(t, r.succeed("git diff HEAD^"))
			got := r.bash(steps[len(steps)-1].Run, "GITHUB_API="+url, "REVIEWDOG_GITHUB_API_TOKEN=unused",
				"CI_REPO_OWNER=owner", "CI_REPO_NAME=repo", "CI_PULL_REQUEST=1", "CI_COMMIT=head")
			if got.status != 1 || len(posted) != 1 {
				t.Fatalf("want a review and a failed step, got %+v", got)
			}
			comments := <-posted
			if len(comments) != 1 || comments[0].Path != sourcePath || !strings.Contains(comments[0].Body, fmt.Sprintf("`%s:4`", sourcePath)) {
				t.Fatalf("the comments are %+v", comments)
			}

			fixed := commitSuggestion(t, faulty, comments[0])
			r.write(sourcePath, fixed)
			if got := r.bash("omplint -p build"); got.status != 0 || strings.Count(fixed, "return -1;") != 1 || strings.Count(fixed, "größer") != strings.Count(faulty, "größer") {
				t.Errorf("the suggestion gives\n%s\n%+v", fixed, got)
			}
		})
	}
}

// commitSuggestion replaces the comment's lines, as GitHub's button does.
func commitSuggestion(t *testing.T, source string, comment reviewComment) string {
	suggestions := regexp.MustCompile("(?s)```suggestion\n(.*?)```").FindAllStringSubmatch(comment.Body, -1)
	if len(suggestions) != 1 {
		t.Fatalf("want one suggestion in\n%s", comment.Body)
	}
	lines := slices.Collect(strings.Lines(source))
	return strings.Join(slices.Replace(lines, cmp.Or(comment.StartLine, comment.Line)-1, comment.Line, suggestions[0][1]), "")
}
