package model

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"omplint/internal/ir"
)

// Convention is what is assumed of a system function that has no model.
type Convention uint8

// The conventions. Under each the function may read and write what it is given.
const (
	KeepsNothing Convention = iota
	KeepsPointers
)

//go:embed conventions.toml
var conventionsFile []byte

type conventionLists struct {
	KeepsNothing []string `toml:"keeps-nothing"`
	Standard     []string `toml:"standard"`
	References   []string `toml:"references"`
	Placeholder  string   `toml:"placeholder"`
	Text         []string `toml:"text"`
	Statuses     []string `toml:"statuses"`
	Numbers      []string `toml:"numbers"`
	Allocates    string   `toml:"allocates"`
	Deallocates  string   `toml:"deallocates"`
}

var conventions = sync.OnceValue(func() (lists conventionLists) {
	if err := toml.Unmarshal(conventionsFile, &lists); err != nil {
		panic(err) // the file is compiled in
	}
	return lists
})

// ConventionOf returns what to assume of a system function.
func ConventionOf(callee *ir.Callee) Convention {
	if !strings.Contains(callee.Name, "::") || hasAnySuffix(callee.Name, conventions().KeepsNothing) {
		return KeepsNothing
	}
	return KeepsPointers
}

// IsStandard reports whether a system function belongs to the language's own library, and so knows of no device.
func IsStandard(callee *ir.Callee) bool {
	return hasAnyPrefix(callee.Name, conventions().Standard)
}

// IsAllocatorMethod reports whether a standard container would call a method of its allocator to get
// a block, or to return one.
func IsAllocatorMethod(callee *ir.Callee) (allocates, deallocates bool) {
	is := func(end string) bool { return callee.Method && strings.HasSuffix(callee.Name, end) }
	return is(conventions().Allocates), is(conventions().Deallocates)
}

// AllocateBeside returns the name of an allocator's allocate method, given that of its deallocate.
func AllocateBeside(deallocate string) string {
	return strings.TrimSuffix(deallocate, conventions().Deallocates) + conventions().Allocates
}

// IsStatus reports whether a system function's result of type t is 0 unless it fails.
func IsStatus(t *ir.Type) bool {
	return t.Kind == ir.Int && hasAnySuffix(t.Name, conventions().Statuses)
}

// IsText reports whether a system header's class is a string or a stream.
func IsText(record *ir.Record) bool {
	return hasAnyPrefix(record.Name, conventions().Text)
}

// IsNumber reports whether a system header's class is a number.
func IsNumber(record *ir.Record) bool { return slices.Contains(conventions().Numbers, record.Name) }

// IsReference reports whether a system header's class stands for a reference, and holds only a pointer.
func IsReference(record *ir.Record) bool {
	return slices.Contains(conventions().References, record.Name)
}

// Placeholder returns 2 for std::bind's placeholder _2, and so on. It returns 0 for any other global, and for nil.
func Placeholder(g *ir.Global) int {
	if g == nil || g.Type.Record == nil || g.Type.Record.Name != conventions().Placeholder {
		return 0
	}
	n, _ := strconv.Atoi(strings.TrimPrefix(g.Name, "_"))
	return n
}

func hasAnyPrefix(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func hasAnySuffix(name string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
