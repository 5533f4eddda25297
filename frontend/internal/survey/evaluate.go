package survey

import (
	"slices"
	"strconv"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
)

// truth is ordered, so that "and" is min and "or" is max.
type truth int8

const (
	no truth = iota - 1
	maybe
	yes
)

// macroTable says what is known of the macro of a name.
type macroTable func(name string) align.Macro

// longestCondition bounds the tokens of a condition that is evaluated.
const longestCondition = 256

// evaluate says whether the condition of a line such as "#if A > 1" or "#else" holds. It knows
// logic, comparisons and macros that stand for a number, and answers maybe for the rest.
func evaluate(line lex.Tokens, macros macroTable) truth {
	e := &evaluator{macros, line[2:]}
	switch keyword := line.At(1); {
	case keyword == "else":
		return yes
	case strings.HasSuffix(keyword, "ifdef"):
		return e.defined().truth()
	case strings.HasSuffix(keyword, "ifndef"):
		return -e.defined().truth()
	case len(line) > longestCondition:
		return maybe
	}
	if result := e.binary(0); len(e.rest) == 0 {
		return result.truth()
	}
	return maybe
}

type value struct {
	number int64
	known  bool
}

func boolean(b bool) value {
	if b {
		return value{1, true}
	}
	return value{0, true}
}

func number(text string) value {
	n, err := strconv.ParseInt(strings.TrimRight(strings.Trim(text, " ()"), "uUlL"), 0, 64)
	return value{n, err == nil}
}

func (v value) truth() truth {
	switch {
	case !v.known:
		return maybe
	case v.number == 0:
		return no
	}
	return yes
}

func (t truth) value() value {
	if t == maybe {
		return value{}
	}
	return boolean(t == yes)
}

// operators is ordered from the loosest to the tightest.
var operators = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-", "*", "/", "%"}}

func apply(operator string, a, b value) value {
	switch {
	case operator == "||":
		return max(a.truth(), b.truth()).value()
	case operator == "&&":
		return min(a.truth(), b.truth()).value()
	case !a.known || !b.known:
		return value{}
	}
	x, y := a.number, b.number
	holds, compares := map[string]bool{"==": x == y, "!=": x != y, "<": x < y, "<=": x <= y, ">": x > y, ">=": x >= y}[operator]
	if !compares {
		return value{}
	}
	return boolean(holds)
}

type evaluator struct {
	macros macroTable
	rest   lex.Tokens
}

func (e *evaluator) next() (token lex.Token) {
	if len(e.rest) > 0 {
		token, e.rest = e.rest[0], e.rest[1:]
	}
	return token
}

func (e *evaluator) skip(word string) bool {
	if e.rest.At(0) != word {
		return false
	}
	e.next()
	return true
}

func (e *evaluator) binary(level int) value {
	if level == len(operators) {
		return e.operand()
	}
	left := e.binary(level + 1)
	for slices.Contains(operators[level], e.rest.At(0)) {
		operator := e.next().Text
		left = apply(operator, left, e.binary(level+1))
	}
	return left
}

func (e *evaluator) operand() value {
	switch token := e.next(); {
	case token.Text == "!":
		return (-e.operand().truth()).value()
	case token.Text == "defined":
		return e.defined()
	case token.Text == "(":
		if inner := e.binary(0); e.skip(")") {
			return inner
		}
	case token.Kind == lex.Number:
		return number(token.Text)
	case e.rest.At(0) == "(":
		e.rest = e.rest[e.rest.Closer(0)+1:]
	case token.Kind == lex.Identifier && token.Text != "true":
		switch macro := e.macros(token.Text); macro.History {
		case align.NeverDefined:
			return boolean(false)
		case align.DefinedOnce:
			return number(macro.Body)
		case align.Varies:
		}
	}
	return value{}
}

func (e *evaluator) defined() value {
	bracketed := e.skip("(")
	history := e.macros(e.next().Text).History
	if bracketed && !e.skip(")") || history == align.Varies {
		return value{}
	}
	return boolean(history == align.DefinedOnce)
}
