package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"omplint/internal/nearest"
)

// A document is a TOML file that knows the line of each key. It keeps the first fault that its
// reader meets, so that the reader can go on with zero values.
type document struct {
	path  string
	lines map[string]int // by the keys that lead to a value
	fault *Error
}

// A value is a place in a document. Its data is nil if the file leaves it out.
type value struct {
	doc  *document
	keys string
	name string
	line int
	data any
}

func readDocument(path string, text []byte) (value, error) {
	root := map[string]any{}
	if err := toml.Unmarshal(text, &root); err != nil {
		fault := &Error{File: path, Message: strings.TrimPrefix(err.Error(), "toml: ")}
		if decoding, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = decoding.Position()
		}
		return value{}, fault
	}
	return value{doc: &document{path: path, lines: keyLines(text)}, line: 1, data: root}, nil
}

func join(keys, key string) string { return keys + "\x00" + key }

// keyLines finds the first line on which each key, and each string of an array, is written.
func keyLines(text []byte) map[string]int {
	var lineEnds []int
	for offset, b := range text {
		if b == '\n' {
			lineEnds = append(lineEnds, offset)
		}
	}
	lines, lengths := map[string]int{}, map[string]int{}
	note := func(keys string, node *unstable.Node) {
		if lines[keys] == 0 && node.Raw.Length > 0 {
			before, _ := slices.BinarySearch(lineEnds, int(node.Raw.Offset))
			lines[keys] = before + 1
		}
	}
	descend := func(keys string, node *unstable.Node) string {
		for parts := node.Key(); parts.Next(); {
			keys = join(keys, string(parts.Node().Data))
			note(keys, parts.Node())
			if node.Kind == unstable.ArrayTable && parts.IsLast() {
				lengths[keys]++
			}
			if n := lengths[keys]; n > 0 {
				keys = join(keys, strconv.Itoa(n-1))
				note(keys, parts.Node())
			}
		}
		return keys
	}
	var visit func(keys string, node *unstable.Node)
	visit = func(keys string, node *unstable.Node) {
		if node.Kind == unstable.KeyValue {
			keys, node = descend(keys, node), node.Value()
		}
		note(keys, node)
		for i, children := 0, node.Children(); children.Next(); i++ {
			if node.Kind == unstable.Array {
				visit(join(keys, strconv.Itoa(i)), children.Node())
			} else {
				visit(keys, children.Node())
			}
		}
	}

	var parser unstable.Parser
	parser.Reset(text)
	for table := ""; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			visit(table, node)
		} else {
			table = descend("", node)
		}
	}
	return lines
}

func (v value) fail(format string, args ...any) {
	if v.doc.fault == nil {
		v.doc.fault = &Error{File: v.doc.path, Line: v.line, Message: fmt.Sprintf(format, args...)}
	}
}

func (v value) child(key, name string, data any) value {
	keys := join(v.keys, key)
	return value{doc: v.doc, keys: keys, name: name, line: cmp.Or(v.doc.lines[keys], v.line), data: data}
}

// as returns v's data if it is of the type that wanted describes.
func as[T any](v value, wanted string) T {
	data, ok := v.data.(T)
	if !ok && v.data != nil {
		v.fail("%q must be %s", v.name, wanted)
	}
	return data
}

func (v value) get(key string) value {
	return v.child(key, key, as[map[string]any](v, "a table")[key])
}

// entries returns the values of a table in the order in which they are written.
func (v value) entries() []value {
	var entries []value
	for _, key := range slices.Sorted(maps.Keys(as[map[string]any](v, "a table"))) {
		entries = append(entries, v.get(key))
	}
	slices.SortStableFunc(entries, func(a, b value) int { return cmp.Compare(a.line, b.line) })
	return entries
}

// allow refuses any other key of a table; what says what its keys are.
func (v value) allow(what string, valid ...string) {
	for _, entry := range v.entries() {
		if !slices.Contains(valid, entry.name) {
			entry.fail("unknown %s %q%s", what, entry.name, nearest.Hint(entry.name, valid))
			return
		}
	}
}

func (v value) elements(wanted string) []value {
	var elements []value
	for i, data := range as[[]any](v, wanted) {
		elements = append(elements, v.child(strconv.Itoa(i), v.name, data))
	}
	return elements
}

func (v value) text() string { return as[string](v, "a string in quotes") }

const stringList = `a list of strings, such as ["a", "b"]`

func (v value) texts() []string {
	var texts []string
	for _, element := range v.elements(stringList) {
		texts = append(texts, as[string](element, stringList))
	}
	return texts
}

// count returns a number from 1 to most, or 0 if there is none.
func (v value) count(most int64) int64 {
	n := as[int64](v, "a whole number")
	if v.data != nil && (n < 1 || n > most) {
		v.fail("%q must be from 1 to %d", v.name, most)
	}
	return n
}
