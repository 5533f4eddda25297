package model

import (
	"fmt"

	"omplint/internal/nearest"
)

// Error is a fault in a file of models.
type Error struct {
	Path    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message) }

// fail abandons the reading of a file, up to the enclosing call of attempt.
func fail(line int, format string, args ...any) {
	panic(&Error{Line: line, Message: fmt.Sprintf(format, args...)})
}

func failUnknown(line int, what, name string, valid []string) {
	fail(line, "unknown %s %q%s", what, name, nearest.Hint(name, valid))
}

// attempt runs read and returns the *Error with which it failed, if it did.
func attempt(path string, read func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			r.Path = path
			err = r
		default:
			panic(r)
		}
	}()
	read()
	return nil
}
