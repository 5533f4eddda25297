package source_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"omplint/internal/ir"
	"omplint/internal/source"
)

func TestLinesAreTheSameHoweverTheFileWasSaved(t *testing.T) {
	for _, test := range []struct{ content, lineEnd string }{
		{"a;\n\nb;", "\n"},
		{"a;\r\n\r\nb;", "\r\n"},
		{"a;\r\rb;", "\r"},
		{"\xef\xbb\xbfa;\r\n\r\nb;", "\r\n"},
	} {
		file := source.NewFile([]byte(test.content))
		got := []string{file.Line(0), file.Line(1), file.Line(2), file.Line(3), file.Line(4)}
		if want := []string{"", "a;", "", "b;", ""}; !slices.Equal(got, want) || file.LineCount() != 3 {
			t.Errorf("%q has %d lines %q", test.content, file.LineCount(), got)
		}
		if file.LineEnd(1) != test.lineEnd || file.LineEnd(3) != test.lineEnd {
			t.Errorf("%q has the line ends %q and %q", test.content, file.LineEnd(1), file.LineEnd(3))
		}
		want := ";" + test.lineEnd + test.lineEnd + "b"
		if got := file.Text(ir.Span{Line: 1, Col: 2, EndLine: 3, EndCol: 2}); got != want {
			t.Errorf("%q: the span has the text %q, want %q", test.content, got, want)
		}
	}
}

func TestColumns(t *testing.T) {
	for _, test := range []struct {
		name, content            string
		bytes, utf16, codePoints int32 // of x
	}{
		{"ASCII", "a\tx", 3, 3, 3},
		{"accent", "é x", 4, 3, 3},
		{"beyond the basic plane", "😀 x", 6, 4, 3},
		{"Latin-1", "\xe9\xe8 x", 4, 4, 4},
		{"byte order mark", "\xef\xbb\xbfé x", 4, 3, 3},
	} {
		file := source.NewFile([]byte(test.content))
		if offset, ok := file.Offset(1, test.bytes); !ok || file.Content()[offset] != 'x' {
			t.Errorf("%s: Offset gives %d, %v", test.name, offset, ok)
		}
		for unit, want := range map[source.Unit]int32{source.Bytes: test.bytes, source.UTF16: test.utf16, source.CodePoints: test.codePoints} {
			// The place after x is the end of the line.
			for after := range int32(2) {
				if got := file.Column(1, test.bytes+after, unit); got != want+after {
					t.Errorf("%s: Column in unit %d is %d, want %d", test.name, unit, got, want+after)
				}
				if got := file.ByteColumn(1, want+after, unit); got != test.bytes+after {
					t.Errorf("%s: ByteColumn from unit %d is %d, want %d", test.name, unit, got, test.bytes+after)
				}
			}
		}
	}
}

func TestPlacesThatTheFileLacks(t *testing.T) {
	file := source.NewFile([]byte("é\n"))
	if got := file.ByteColumn(1, 99, source.UTF16); got != 3 {
		t.Errorf("a column past the end gives byte %d, want 3", got)
	}
	if got := file.Column(7, 12, source.UTF16); got != 12 {
		t.Errorf("a column on a missing line became %d, want 12", got)
	}
	for _, place := range [][2]int32{{0, 1}, {1, 0}, {1, 4}, {3, 1}} {
		if _, ok := file.Offset(place[0], place[1]); ok {
			t.Errorf("%v has an offset", place)
		}
	}
}

func TestFilesKeepTheFirstReadingAndPreferTheOverlay(t *testing.T) {
	dir := t.TempDir()
	saved, unsaved := filepath.Join(dir, "saved.c"), filepath.Join(dir, "unsaved.c")
	files := source.NewFiles(map[string][]byte{unsaved: []byte("buffer")})
	for _, content := range []string{"first", "second"} {
		for _, path := range []string{saved, unsaved} {
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if a, b := files.File(saved).Line(1), files.File(unsaved).Line(1); a != "first" || b != "buffer" {
			t.Errorf("with %q on disk the files read %q and %q", content, a, b)
		}
	}
	for _, path := range []string{dir, filepath.Join(dir, "missing.c")} {
		if content := files.File(path).Content(); len(content) != 0 {
			t.Errorf("%s reads %q", path, content)
		}
	}
}
