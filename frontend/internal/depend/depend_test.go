package depend

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"omplint/frontend/internal/align"
)

func TestHeadersThatAreTestedFor(t *testing.T) {
	c := examine("a.h", []byte(`#ifndef __has_include
#  define __has_include(x) 0
#endif
#define FMT_HAS_INCLUDE(x) __has_include(x)
#if __has_include_next ( <sys/a.h> ) || FMT_HAS_INCLUDE("b.h")
`))
	if want := []align.Include{{From: "a.h", Name: "sys/a.h"}, {From: "a.h", Name: "b.h", Quoted: true}}; c.opaque || !slices.Equal(c.tested, want) {
		t.Errorf("got %v, and opaque is %v", c.tested, c.opaque)
	}
	if !examine("a.h", []byte("#if __has_include(CONFIG)\n")).opaque {
		t.Error("a header that a macro names was overlooked")
	}
}

// The frontend's own tests see only fresh files, which are compared by content. Here the record is
// taken as if a minute later, and so relies on stamps.
func TestStampsNoticeChanges(t *testing.T) {
	write := func(path, text string) {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		path, text string
		holds      bool
	}{
		{"late/sub/a.h", "same", true}, {"early/sub/other.h", "", true}, {"late/sub/a.h", "longer", false},
		{"early/sub/a.h", "same", false}, {"src/sub/a.h", "same", false},
	} {
		dir := t.TempDir()
		write(dir+"/src/main.c", "")
		write(dir+"/late/sub/a.h", "same")
		trace := Trace{
			Own: []string{dir + "/src/main.c"}, System: []string{dir + "/late/sub/a.h"}, SearchPath: []string{dir + "/early", dir + "/late"},
			Includes: []align.Include{{From: dir + "/src/main.c", Name: "sub/a.h", Quoted: true}},
		}
		if new(Memory).View(nil).Record(trace, time.Now().Add(-time.Minute)) != nil {
			t.Error("files that changed during the run were recorded")
		}
		view := new(Memory).View(nil)
		view.now = view.now.Add(time.Minute)
		record, ok := Parse(view.Record(trace, view.now).Bytes(""), "")
		time.Sleep(20 * time.Millisecond) // a step of the file system's clock
		if write(filepath.Join(dir, c.path), c.text); !ok || new(Memory).View(nil).Holds(record) != c.holds {
			t.Errorf("after writing %q to %s, Holds is %v", c.text, c.path, !c.holds)
		}
	}
}
