package frontend

import (
	"omplint/frontend/internal/align"
	"omplint/frontend/internal/depend"
)

// preprocessWithPlainSpaces makes up for a difference in Clang: it compiles a no-break space as white
// space, but with -E takes it for a token, which hides a directive or spoils it. So the preprocessor
// runs again, on a copy with blanks, whenever it turns out to have read such a file.
func (t *translation) preprocessWithPlainSpaces() (*align.Run, *depend.Trace, error) {
	for {
		if run, trace, err := t.preprocess(); !t.overlayPlainSpaces() {
			return run, trace, err
		}
	}
}

// overlayPlainSpaces reports whether any file that has been opened needed a copy.
func (t *translation) overlayPlainSpaces() (needed bool) {
	for path, opened := range t.opened {
		if plain := opened.file.WithPlainSpaces(opened.text); plain != nil {
			t.unsaved, needed = t.unsaved.With(path, plain), true
			delete(t.opened, path)
		}
	}
	return needed
}
