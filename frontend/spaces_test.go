package frontend_test

import (
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
)

func TestUnicodeSpacesAreWhiteSpace(t *testing.T) {
	const header = "~#pragma~once\n~#define~ALL~a[0:N]\n~#~define N 8\nvoid~use(int~*);\n"
	const source = "#~include~\"a.h\"~\n#ifndef N\n#error N is missing\n#endif\n#define ID(x) x\nvoid~f(int~*a,~int~*b)~{\n" +
		"~~#pragma omp target update to(ALL)\n" +
		"#~pragma~omp~target~update~from~(~b[~0~:~N~]~,~a~)~\n" +
		"#pragma omp target update~\\\n~to(b)\n" +
		"_Pragma~(\"omp~target update~to(a[1:N])\")\n" +
		"~use~(ID~(~a~+~1)~);\n_Static_assert(sizeof \"~\" == sizeof \"\" + BYTES, \"\");\n}\n"
	for _, space := range []string{"\u00a0", "\u2003", "\u202f", "\u3000"} {
		spell := strings.NewReplacer("~", space, "BYTES", "0123"[len(space):][:1]).Replace
		dir := t.TempDir()
		write(t, dir+"/a.h", spell(header))
		cmd, f := frontend.Command{File: write(t, dir+"/a.c", spell(source))}, open(t, frontend.Options{Editor: true})
		want := []string{"ALL~", spell("b[~0~:~N~]"), "a", "b", "a[1:N]~", spell("a~+~1") + "~"}
		// The file on disk, then unsaved, then after an edit that needs no preprocessor.
		for _, head := range []string{"", "\n", "\n\n"} {
			text, unsaved := head+spell(source), frontend.Overlay{}
			if head != "" {
				unsaved[cmd.File] = []byte(text)
			}
			unit, err := f.Parse(t.Context(), cmd, unsaved)
			if err != nil {
				t.Fatalf("%+q: %v", space, err)
			}
			if got := placesOf(unit, text); !slices.Equal(got, want) {
				t.Errorf("%+q after %q: got %+q", space, head, got)
			}
		}
	}
}

func TestUnicodeSpaceInOneHeaderDoesNotFailAnother(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/config.h", "\u00a0#define NAME \"found.h\"\n")
	write(t, dir+"/found.h", "\u00a0#define ONE 1\n")
	path := write(t, dir+"/a.c", "#include \"config.h\"\n#include NAME\nint x = ONE;\n")
	if _, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path}, nil); err != nil {
		t.Error(err)
	}
}
