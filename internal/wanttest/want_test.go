package wanttest

import (
	"slices"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

func TestMismatches(t *testing.T) {
	files := map[string][]byte{"/a.c": []byte(`a; // want: one error, two
// want-next: three
#pragma omp target \
  map(x)
b; /* want: four note */
c; // want: five
`)}
	at := func(line int32, rule string) finding.Finding {
		return finding.Finding{Rule: rule, Level: finding.Error, Span: ir.Span{File: "/a.c", Line: line}}
	}
	got := Mismatches(files, []finding.Finding{at(1, "one"), at(1, "two"), at(1, "two"), at(4, "three"), at(5, "four")})
	want := []string{
		"/a.c:1: unexpected two error",
		"/a.c:5: unexpected four error",
		"/a.c:5: missing four note",
		"/a.c:6: missing five",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOptions(t *testing.T) {
	toolchain, flags, err := options([]byte("// want: none\r\n// options: --toolchain gcc-14 -- -fPIC '-DA=b c'\r\n"))
	if err != nil || toolchain != "gcc-14" || !slices.Equal(flags, []string{"-fPIC", "-DA=b c"}) {
		t.Errorf("got %q, %q, %v", toolchain, flags, err)
	}
}
