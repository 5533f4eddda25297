package model

import (
	"bytes"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"omplint/internal/ir"
)

// maxFileSize keeps the cost of checking a user's file small.
const maxFileSize = 1 << 20

// ownAPI is the API of the user's functions that neither name one nor call a model.
const ownAPI = "user"

//go:embed data/*.toml
var builtinFiles embed.FS

// Set is a collection of models. Its models never change, and it is safe for concurrent use.
type Set struct {
	entries map[string][]*entry
	// qualified holds the names that have a scope, by their last part.
	qualified map[string][]string
	apis      map[string]*API
	// earlier holds the models that these take precedence over, or is nil.
	earlier  *Set
	fittings fittings
}

func newSet(apis map[string]*API, earlier *Set) *Set {
	return &Set{entries: map[string][]*entry{}, qualified: map[string][]string{}, apis: apis, earlier: earlier}
}

var standard = sync.OnceValue(loadStandard)

// Standard returns the built-in models.
func Standard() *Set { return standard() }

// OpenACC returns the API of the queues that OpenACC's directives use.
func OpenACC() *API { return Standard().apis["openacc"] }

// loadStandard and Lookup panic on a fault in the built-in files, which the tests rule out.
func loadStandard() *Set {
	s := newSet(map[string]*API{ownAPI: {Name: ownAPI, Title: "asynchronous"}}, nil)
	paths, _ := fs.Glob(builtinFiles, "data/*.toml")
	// A file such as mpi-windows.toml is a part of mpi.toml, whose definitions it can use.
	stem := func(path string) string { return strings.TrimSuffix(path, ".toml") }
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(stem(a), stem(b)) })
	shared := map[string]map[string]*definition{}
	for _, path := range paths {
		data, _ := builtinFiles.ReadFile(path)
		root := readDocument(data)
		whole, _, _ := strings.Cut(stem(path), "-")
		shared[stem(path)] = readDefinitions(root.get("define"), shared[whole])
		s.read(root, shared[stem(path)])
	}
	return s
}

// WithConfig returns s and, taking precedence, the models in a configuration's text. It leaves
// alone all keys but Keys. An error is an *Error.
func (s *Set) WithConfig(path string, text []byte) (*Set, error) {
	return s.with(path, text, func(*value) {})
}

// WithFile is like WithConfig for a file that holds nothing but models.
func (s *Set) WithFile(path string, text []byte) (*Set, error) {
	return s.with(path, text, func(root *value) { root.allow(Keys()...) })
}

func (s *Set) with(path string, data []byte, checkRoot func(*value)) (*Set, error) {
	added := newSet(maps.Clone(s.apis), s)
	err := attempt(path, func() {
		if len(data) > maxFileSize {
			fail(1, "the file is larger than %d bytes; split it", maxFileSize)
		}
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
		checkTOML(data)
		root := readDocument(data)
		checkRoot(root)
		for _, definition := range root.get("define").table() {
			parseBody(definition.str())
		}
		for _, e := range added.read(root, readDefinitions(root.get("define"), nil)) {
			new(compiler).compile(added, e)
		}
	})
	if err != nil {
		return nil, err
	}
	return added, nil
}

// Lookup returns the model of a function, or nil. It fits the model to the function's types, so
// a caller that asks often should keep the answer.
func (s *Set) Lookup(callee *ir.Callee) *Function {
	if e := s.match(callee); e != nil {
		return s.fit(e, callee)
	}
	return nil
}

// LookupIn is Lookup for a call in a program. For an API that is InDialect, the program decides whether the model
// applies, and whether its API is CUDA or HIP.
func (s *Set) LookupIn(program *ir.Program, callee *ir.Callee) *Function {
	f := s.Lookup(callee)
	if f == nil || !f.API.InDialect {
		return f
	}
	dialect := ir.Plain
	for _, unit := range program.Units {
		if slices.ContainsFunc(f.API.Unless, func(definition string) bool { return slices.Contains(unit.Build.Defines, definition) }) {
			return nil
		}
		dialect = max(dialect, unit.Build.Dialect)
	}
	if f.Layer, f.API = f.API, s.apis[strings.ToLower(dialect.String())]; f.API == nil {
		return nil
	}
	return f
}

// Describes reports whether a function has a model.
func (s *Set) Describes(callee *ir.Callee) bool { return s.match(callee) != nil }

// Qualified returns the scoped names with a model that end in an identifier, such as "std::vector::data" for "data".
func (s *Set) Qualified(identifier string) (names []string) {
	for ; s != nil; s = s.earlier {
		names = append(names, s.qualified[identifier]...)
	}
	return names
}

// Queues reports whether a function with this name may start asynchronous work or allocate device memory.
func (s *Set) Queues(name string) bool {
	return slices.ContainsFunc(slices.Concat(s.named(name), s.named(canonicalName(name))), func(e *entry) bool {
		return slices.ContainsFunc(new(compiler).compile(s, e).Effects, func(e Effect) bool {
			a, allocates := e.Action.(Allocate)
			return allocates && a.Memory == DeviceMemory || startsAsync(e)
		})
	})
}

func startsAsync(e Effect) bool {
	switch a := e.Action.(type) {
	case Submit:
		return a.Blocks != Number{1}
	case Launch:
		return true
	}
	return false
}

func (s *Set) match(callee *ir.Callee) *entry {
	if callee == nil || buildsElement(callee) {
		return nil
	}
	names := slices.Compact([]string{callee.Name, canonicalName(callee.Name)})
	for ; s != nil; s = s.earlier {
		for _, name := range names {
			for _, e := range s.entries[name] {
				if (callee.System || e.api == nil || !e.api.SystemOnly) && e.signature().matches(callee) {
					return e
				}
			}
		}
	}
	return nil
}

// buildsElement reports whether a function is one that the frontend writes for a container. It has the
// name of the constructor that it calls, but is no method.
func buildsElement(callee *ir.Callee) bool {
	if callee.Method || callee.System || len(callee.Params) != 2 || callee.Params[0].Pointee() == nil {
		return false
	}
	class := callee.Params[0].Pointee().Record
	return class != nil && callee.Name == class.Name+"::"+class.Name[strings.LastIndex(class.Name, ":")+1:]
}

// canonicalName returns the documented name of a function that a header has renamed, as __memcpy_chk is memcpy.
func canonicalName(name string) string {
	name = strings.TrimPrefix(name, "__builtin_")
	// The fortified printf functions insert parameters, so they have models of their own.
	if strings.HasPrefix(name, "__") && strings.HasSuffix(name, "_chk") && !strings.Contains(name, "printf") {
		return strings.TrimSuffix(name[2:], "_chk")
	}
	for _, suffix := range [...]string{"_ptsz", "_ptds", "_spt", "_64", "_v2", "_v3"} {
		name = strings.TrimSuffix(name, suffix)
	}
	if class, to, converts := strings.Cut(name, "::operator "); converts && to != "bool" {
		name = class + "::operator T"
	}
	if strings.HasPrefix(name, "PMPI_") {
		return name[1:]
	}
	for _, vendor := range [...]string{"cl::", "hipsycl::", "acpp::"} {
		if rest, ok := strings.CutPrefix(name, vendor); ok && strings.HasPrefix(rest, "sycl::") {
			return rest
		}
	}
	return name
}
