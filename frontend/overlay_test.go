package frontend_test

import (
	"os"
	"slices"
	"testing"

	"omplint/frontend"
)

func TestOverlayStandsInForFilesHoweverTheyAreSpelt(t *testing.T) {
	root := t.TempDir()
	real, link := root+"/real tree", root+"/link"
	write(t, real+"/src/saved.c", "#error the saved text\n")
	write(t, real+"/saved.h", "#error the saved header\n")
	if err := os.Symlink(real, link); err != nil {
		t.Fatal(err)
	}
	text := []byte("#include \"../saved.h\"\n#include <new.h>\nvoid f(void) {}\n")
	unsaved := frontend.Overlay{
		real + "/src/saved.c": text, real + "/src/new.c": text,
		real + "/saved.h": []byte("void g(void) {}\n"), real + "/include/new.h": []byte("void h(void) {}\n"),
	}
	for _, dir := range []string{real, link} {
		for _, file := range []string{"src/saved.c", "src/new.c"} {
			unit, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: file, Dir: dir, Args: []string{"-Iinclude"}}, unsaved)
			if err != nil {
				t.Fatalf("%s in %s: %v", file, dir, err)
			}
			if got := functionsOf(unit); !slices.Equal(got, []string{"g", "h", "f"}) {
				t.Errorf("%s in %s: got %q", file, dir, got)
			}
			if want := []string{dir + "/saved.h", dir + "/include/new.h"}; !slices.Equal(unit.Includes, want) {
				t.Errorf("got the includes %q, want %q", unit.Includes, want)
			}
		}
	}
}
