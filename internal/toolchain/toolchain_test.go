package toolchain

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestExposure(t *testing.T) {
	for _, test := range []struct {
		name   string
		defect Defect
		want   Exposure
	}{
		{"", LinkOffsetIgnored, Possible},
		{"gcc", LinkOffsetIgnored, Possible},
		{"gcc-9", LinkOffsetIgnored, Affected},
		{"gcc-14", LinkOffsetIgnored, Affected},
		{"gcc-15", LinkOffsetIgnored, Unaffected},
		{"clang", LinkOffsetIgnored, Unaffected},
		{"clang-10", ConcurrentMapCorruption, Unaffected},
		{"clang-11", ConcurrentMapCorruption, Affected},
		{"clang-13", ConcurrentMapCorruption, Affected},
		{"clang-14", ConcurrentMapCorruption, Unaffected},
		{"cray-12", ConcurrentMapCorruption, Unaffected},
		{"clang", MemberNotTranslated, Affected},
	} {
		toolchain, err := Parse(test.name)
		if got := toolchain.Exposure(test.defect); err != nil || got != test.want {
			t.Errorf("%q, defect %d: got %d, %v; want %d", test.name, test.defect, got, err, test.want)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"gcc14": "NAME-MAJOR", "msvc-19": "clang, gcc", "gcc-14.2": "major version", "clang-": "major version", "gcc-0": "major version",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mention of %q", text, err, want)
		}
	}
}

func TestManualShowsTheTable(t *testing.T) {
	manual, err := os.ReadFile("../../docs/toolchains.md")
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	for i, r := range defectTable() {
		affected := Defect(i).Versions()
		if r.Conditions != "" {
			affected += " (" + r.Conditions + ")"
		}
		fmt.Fprintf(&table, "| %s | %s | %s | [%s](rules/%[4]s.md) |\n", r.Effect, affected, r.Evidence, r.Rule)
	}
	if !strings.HasSuffix(string(manual), "|---|\n"+table.String()) {
		t.Errorf("docs/toolchains.md should end with these rows:\n%s", &table)
	}
	for _, family := range families() {
		if !strings.Contains(string(manual), "`"+family+"`") {
			t.Errorf("docs/toolchains.md does not name %s", family)
		}
	}
}
