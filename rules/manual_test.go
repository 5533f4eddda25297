package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"omplint/internal/wanttest"
	"omplint/rules"
)

var update = flag.Bool("update", false, "rewrite docs/rules and the snapshots")

func TestMain(m *testing.M) { wanttest.Main(m) }

// compare checks a generated file or, with -update, writes it.
func compare(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is out of date (%v): run go test ./rules -update, and review the change to\n%s", path, err, want)
	}
}

const indexHead = `# Rules

` + "`omplint rules`" + ` lists them and ` + "`omplint explain RULE`" + ` prints a page. The table gives each rule's usual
level; its page gives the others.

| level | meaning |
|---|---|
| error | On the path shown, the program is wrong on any device with its own memory, or with the [toolchain](../toolchains.md) that you named. |
| warning | It is wrong on a feasible path, or with a toolchain that is still in use. |
| note | Worth knowing. It does not fail the run by default. |

| rule | level | finds |
|---|---|---|
`

const indexFoot = `
These pages are generated. Edit the page beside the rule's code in ` + "`rules/`" + `, then run
` + "`go test ./rules -update`" + `. The examples on each page run as tests.
`

func TestManualIsInStep(t *testing.T) {
	const dir = "../docs/rules"
	index := indexHead
	for _, rule := range rules.All() {
		compare(t, filepath.Join(dir, rule.ID+".md"), rule.Page)
		index += fmt.Sprintf("| [%s](%[1]s.md) | %s | %s |\n", rule.ID, rule.Level, strings.Split(rule.Page, "\n")[2])
	}
	compare(t, filepath.Join(dir, "README.md"), index+indexFoot)
	if pages, err := os.ReadDir(dir); err != nil || len(pages) != len(rules.All())+1 {
		t.Errorf("%s holds a page of no rule (%v)", dir, err)
	}
}

func TestPagesHaveOneShape(t *testing.T) {
	shape := regexp.MustCompile(`^What it does,Why it is bad,When it stays silent,Example(,OpenACC)?(,Options)?(,Fix safety)?(,References)?$`)
	for _, rule := range rules.All() {
		var headings []string
		for line := range strings.Lines(rule.Page) {
			if heading, ok := strings.CutPrefix(line, "## "); ok {
				headings = append(headings, strings.TrimSpace(heading))
			}
		}
		if !strings.HasPrefix(rule.Page, "# "+rule.ID+"\n") || !shape.MatchString(strings.Join(headings, ",")) {
			t.Errorf("%s: wrong title or headings %q", rule.ID, headings)
		}
		// GitHub refuses longer descriptions.
		if !strings.HasPrefix(rule.Description, "Finds") && !strings.HasPrefix(rule.Description, "Sums") || len(rule.Description) > 1024 {
			t.Errorf("%s: description %q", rule.ID, rule.Description)
		}
	}
}

var example = regexp.MustCompile("(?s)```(c|cpp|cu)\n(.*?)```")

func TestExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			examples := example.FindAllStringSubmatch(rule.Page, -1)
			wanted := [][]string{{rule.ID}, nil}
			if strings.Contains(rule.Page, "## OpenACC") {
				wanted = slices.Repeat(wanted, 2)
			}
			if len(examples) != len(wanted) {
				t.Fatalf("the page has %d examples, not a bad and a good one in each part", len(examples))
			}
			if rule.ID == rules.UnusedSuppression {
				wanted[0] = nil // Check does not read comments
			}
			for i, match := range examples {
				fixture := wanttest.Source(t, "example."+match[1], match[2])
				fixture.WithAdvice = rule.ID == "needless-transfer"
				outcome := wanttest.Run(t, fixture)
				if i >= 2 {
					wantOpenACCWords(t, outcome.Findings)
				}
				var got []string
				for _, f := range outcome.Findings {
					got = append(got, f.Rule)
					shown := fmt.Sprintf("```text\n%d:%d: %s: %s\nhelp: %s\n```\n", f.Span.Line, f.Span.Col, f.Level, f.Message, f.Help)
					if !strings.Contains(rule.Page, shown) {
						t.Errorf("the page should show\n%s", shown)
					}
					if len(f.Fixes) > 0 && !strings.Contains(rule.Page, "## Fix safety") {
						t.Error("the page does not mention the fix")
					}
				}
				if !slices.Equal(got, wanted[i]) {
					t.Errorf("example %d: got %q, want %q\n%s", i+1, got, wanted[i], outcome.Text(t))
				}
			}
		})
	}
}
