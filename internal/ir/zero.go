package ir

import (
	"strconv"
	"strings"
)

// Number returns the value of a floating-point literal.
func (l *Literal) Number() (number float64, ok bool) {
	number, err := strconv.ParseFloat(strings.TrimRight(l.Text, "fFlL"), 64)
	return number, err == nil && l.Type.IsFloat()
}

// IsZero reports whether an expression is the number 0, of any type.
func IsZero(e Expr) bool {
	switch e := e.(type) {
	case *Const:
		return e.Value == 0
	case *Convert:
		return IsZero(e.X)
	case *Literal:
		number, ok := e.Number()
		return ok && number == 0
	}
	return false
}
