package compat

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// listNames lists, as lines of "NAME: DESCRIPTION", the exported names of the packages that
// another module can import, and then the fields and methods of each type that they lead to.
func listNames(t *testing.T) string {
	var l lister
	for _, p := range publicPackages(t) {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				kind, _, _ := strings.Cut(object.String(), " ")
				l.add(p.Path()+"."+name, kind+" "+l.spell(object.Type()))
			}
		}
	}
	// Listing one type can reach more.
	for i := 0; i < len(l.reached); i++ {
		l.addType(l.reached[i])
	}
	return l.text.String()
}

func publicPackages(t *testing.T) (public []*types.Package) {
	paths := slices.DeleteFunc(goList(t, "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "omplint/..."),
		func(path string) bool { return strings.Contains(path+"/", "/internal/") })
	exports := goList(t, append([]string{"-export", "-f", "{{.Export}}"}, paths...)...)
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[slices.Index(paths, path)])
	})
	for _, path := range paths {
		p, err := loader.Import(path)
		must(t, err)
		public = append(public, p)
	}
	return public
}

func goList(t *testing.T, args ...string) []string {
	command := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	must(t, err)
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

type lister struct {
	text    strings.Builder
	reached []*types.Named
}

func (l *lister) add(name, description string) { fmt.Fprintf(&l.text, "%s: %s\n", name, description) }

func (l *lister) addType(t *types.Named) {
	name := l.spell(t)
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		l.add(name, "struct")
		l.addFields(name, underlying)
	case *types.Interface:
		l.add(name, "interface")
	default:
		l.add(name, l.spell(underlying))
	}
	// A value's methods are in both sets, so one may gain a value receiver but not lose it.
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				l.add(l.spell(receiver)+"."+method.Obj().Name(), "method "+l.spell(method.Type()))
			}
		}
	}
}

// addFields includes the fields that embedded structs promote.
func (l *lister) addFields(owner string, t *types.Struct) {
	for field := range t.Fields() {
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			l.addFields(owner, inner)
		}
		if field.Exported() {
			l.add(owner+"."+field.Name(), "field "+l.spell(field.Type()))
		}
	}
}

// spell writes a type without aliases or parameters' names. It puts omplint's own types in angle
// brackets, and notes that they were reached.
func (l *lister) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if p := t.Obj().Pkg(); p == nil || !strings.HasPrefix(p.Path(), "omplint/") {
			return t.String()
		}
		if !slices.Contains(l.reached, t) {
			l.reached = append(l.reached, t)
		}
		return "<" + strings.TrimPrefix(t.String(), "omplint/") + ">"
	case *types.Pointer:
		return "*" + l.spell(t.Elem())
	case *types.Slice:
		return "[]" + l.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.spell(t.Elem()))
	case *types.Map:
		return "map[" + l.spell(t.Key()) + "]" + l.spell(t.Elem())
	case *types.Signature:
		if t.Variadic() {
			return "variadic " + l.spell(t.Params()) + " " + l.spell(t.Results())
		}
		return l.spell(t.Params()) + " " + l.spell(t.Results())
	case *types.Tuple:
		var members []string
		for v := range t.Variables() {
			members = append(members, l.spell(v.Type()))
		}
		return "(" + strings.Join(members, ", ") + ")"
	default:
		return t.String()
	}
}
