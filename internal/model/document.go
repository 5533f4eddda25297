package model

import (
	"bytes"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// value is a TOML value that knows its line, which the library's decoder would not tell.
type value struct {
	text
	key   string // its key, or that of its array
	kind  unstable.Kind
	items []*value // of an array or a table
}

// checkTOML finds what readDocument takes for granted, such as that no key is given twice.
func checkTOML(data []byte) {
	var discarded struct{}
	err := toml.Unmarshal(data, &discarded)
	if err == nil {
		return
	}
	line := 1
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = at.Position()
	}
	fail(line, "%s", strings.TrimPrefix(err.Error(), "toml: "))
}

type documentReader struct {
	parser     unstable.Parser
	lineBreaks []int
}

// readDocument returns the root table of valid TOML.
func readDocument(data []byte) *value {
	var r documentReader
	for i, c := range data {
		if c == '\n' {
			r.lineBreaks = append(r.lineBreaks, i)
		}
	}
	root := &value{kind: unstable.Table}
	table := root
	for r.parser.Reset(data); r.parser.NextExpression(); {
		switch n := r.parser.Expression(); n.Kind {
		case unstable.Table:
			table = r.descend(root, n)
		case unstable.ArrayTable:
			array := r.descend(root, n)
			table = &value{kind: unstable.Table, key: array.key, text: text{line: r.line(n.Child())}}
			array.kind, array.items = unstable.Array, append(array.items, table)
		default:
			r.fill(r.descend(table, n), n.Value())
		}
	}
	if err := r.parser.Error(); err != nil {
		fail(1, "%v", err)
	}
	return root
}

func (r *documentReader) line(n *unstable.Node) int {
	return 1 + sort.SearchInts(r.lineBreaks, int(n.Raw.Offset))
}

// descend follows the dotted key of n, making tables on the way.
func (r *documentReader) descend(v *value, n *unstable.Node) *value {
	for keys := n.Key(); keys.Next(); {
		if v.kind == unstable.Array && len(v.items) > 0 {
			v = v.items[len(v.items)-1]
		}
		key := string(keys.Node().Data)
		child := v.get(key)
		if child == nil {
			child = &value{kind: unstable.Table, key: key, text: text{line: r.line(keys.Node())}}
			v.items = append(v.items, child)
		}
		v = child
	}
	return v
}

func (r *documentReader) fill(v *value, n *unstable.Node) {
	v.kind, v.value = n.Kind, string(n.Data)
	switch n.Kind {
	case unstable.String:
		raw := r.parser.Raw(n.Raw)
		v.line, v.multiline = r.line(n), bytes.ContainsRune(raw, '\n')
		if v.multiline && (raw[3] == '\n' || raw[3] == '\r') {
			v.line++ // TOML drops a line break that follows the opening quotes
		}
	case unstable.Array:
		for children := n.Children(); children.Next(); {
			item := &value{key: v.key, text: text{line: v.line}}
			r.fill(item, children.Node())
			v.items = append(v.items, item)
		}
	case unstable.InlineTable:
		v.kind, v.line = unstable.Table, r.line(n)
		for children := n.Children(); children.Next(); {
			r.fill(r.descend(v, children.Node()), children.Node().Value())
		}
	}
}

func (v *value) get(key string) *value {
	for _, item := range v.items {
		if item.key == key {
			return item
		}
	}
	return nil
}

func (v *value) must(kind unstable.Kind, description string) *value {
	if v.kind != kind {
		fail(v.line, "%q must be %s", v.key, description)
	}
	return v
}

func (v *value) str() text { return v.must(unstable.String, "a string").text }

func (v *value) boolean() bool { return v.must(unstable.Bool, "true or false").value == "true" }

// strs takes a string as a list of one.
func (v *value) strs() []text {
	if v.kind == unstable.String {
		return []text{v.text}
	}
	var all []text
	for _, item := range v.must(unstable.Array, "a string or a list of strings").items {
		all = append(all, item.str())
	}
	return all
}

// table returns the entries of a table, which may be absent.
func (v *value) table() []*value {
	if v == nil {
		return nil
	}
	return v.must(unstable.Table, "a table").items
}

func (v *value) allow(keys ...string) {
	for _, item := range v.table() {
		if !slices.Contains(keys, item.key) {
			failUnknown(item.line, "key", item.key, keys)
		}
	}
}
