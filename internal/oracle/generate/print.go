package generate

import (
	"fmt"
	"slices"
	"strings"
)

// A Source is a program as C text, with the command lines that it is run with.
type Source struct {
	Text      string
	Fault     Fault // as the model sees it; empty for a correct program
	FaultLine int
	runs      []string // the arguments of each run
	names     []string // all that is declared at file scope
}

// Source prints the program. It exits with 0 if its sum equals its first argument.
func (p *Program) Source() Source {
	f, u := p.forecast(), p.uses(p.main)
	w := &printer{Program: p, lines: map[*stmt]int{}, names: []string{"main", "sum", "mesh"}}
	source := Source{Fault: f.fault}
	for _, run := range f.runs {
		source.runs = append(source.runs, w.arguments(u, run))
	}
	w.line("// Arguments: %s", strings.Join(source.runs, " | "))
	w.fileScope(u)
	w.helpersOf(p.main)
	w.mainFunction(u)
	source.Text, source.FaultLine, source.names = w.text.String(), w.lines[f.at], w.names
	return source
}

type printer struct {
	*Program
	text     strings.Builder
	count    int // of lines
	depth    int
	loops    int // repeats around the current statement
	inHelper bool
	lines    map[*stmt]int
	names    []string
}

func (w *printer) line(format string, args ...any) {
	if !strings.HasPrefix(format, "#") && format != "" {
		w.text.WriteString(strings.Repeat("  ", w.depth))
	}
	fmt.Fprintf(&w.text, format+"\n", args...)
	w.count++
}

// scalars names the inputs that a function needs, in the order of the command line.
func (w *printer) scalars(u uses) []string {
	var names []string
	if !w.fixedSize {
		names = append(names, "n")
	}
	if u.steps {
		names = append(names, "steps")
	}
	for _, f := range u.flags {
		names = append(names, f.String())
	}
	return names
}

func (w *printer) arguments(u uses, run expectation) string {
	values := map[string]int{"n": size, "steps": run.steps}
	for _, f := range u.flags {
		if run.flags[f] {
			values[f.String()] = 1
		}
	}
	text := fmt.Sprint(run.sum)
	for _, name := range w.scalars(u) {
		text += fmt.Sprint(" ", values[name])
	}
	return text
}

func (f flag) String() string { return [...]string{"1", "fast", "verbose"}[f] }

func (v variable) String() string { return string(rune('a' + v)) }

func (w *printer) length() string {
	if w.fixedSize {
		return "N"
	}
	return "n"
}

func (w *printer) fileScope(u uses) {
	w.line("#include <stdlib.h>")
	if w.fixedSize {
		w.line("#define N %d", size)
	}
	w.line("static unsigned sum;")
	members := ""
	for _, v := range u.arrays() {
		switch w.arrays[v] {
		case member:
			members += fmt.Sprintf("unsigned *%s; ", v)
		case global, declareTarget:
			w.names = append(w.names, v.String())
			w.line("unsigned %s[N];", v)
			if w.arrays[v] == declareTarget {
				w.line("#pragma omp declare target(%s)", v)
			}
		default:
		}
	}
	if w.usesMesh(u) {
		w.line("struct mesh { int id; %s};", members)
	}
}

func (u uses) arrays() []variable {
	return slices.DeleteFunc(slices.Clone(u.variables), func(v variable) bool { return v == mesh })
}

func (p *Program) usesMesh(u uses) bool { return slices.ContainsFunc(u.variables, p.inMesh) }

func helperName(helper int) string { return fmt.Sprint("phase", helper+1) }

// helpersOf prints the helpers that block calls, each after those that it calls itself.
func (w *printer) helpersOf(block []*stmt) {
	for _, s := range block {
		w.helpersOf(slices.Concat(s.body, s.orElse))
		if s.kind != call || slices.Contains(w.names, helperName(s.helper)) {
			continue
		}
		body := w.helpers[s.helper]
		w.names = append(w.names, helperName(s.helper))
		w.helpersOf(body)
		parameters := w.parameters(body, "struct mesh *m", "int ", func(v variable) string { return "unsigned *" + v.String() })
		w.inHelper = true
		w.line("")
		w.nested(fmt.Sprintf("static void %s(%s) {", helperName(s.helper), parameters), body)
		w.line("}")
		w.inHelper = false
	}
}

// parameters lists what a helper takes, for its definition or for a call.
func (w *printer) parameters(body []*stmt, meshText, scalarType string, array func(variable) string) string {
	u := w.uses(body)
	var list []string
	if w.usesMesh(u) {
		list = append(list, meshText)
	}
	for _, v := range u.variables {
		if !w.inMesh(v) {
			list = append(list, array(v))
		}
	}
	for _, name := range w.scalars(u) {
		list = append(list, scalarType+name)
	}
	return strings.Join(list, ", ")
}

func (w *printer) mainFunction(u uses) {
	w.line("")
	w.line("int main(int argc, char **argv) {")
	w.depth++
	for i, name := range w.scalars(u) {
		w.line("int %s = atoi(argv[%d]);", name, i+2)
	}
	if w.usesMesh(u) {
		w.line("struct mesh m = {1};")
	}
	for _, v := range u.arrays() {
		switch w.arrays[v] {
		case heap:
			w.line("unsigned *%s = malloc(%s * sizeof *%[1]s);", v, w.length())
		case member:
			w.line("m.%s = malloc(%s * sizeof(unsigned));", v, w.length())
		case stack:
			w.line("unsigned %s[N];", v)
		default:
		}
	}
	w.block(w.main)
	w.lines[nil] = w.count + 1
	for _, v := range u.arrays() {
		if w.onHeap(v) {
			w.line("free(%s);", w.name(v))
		}
	}
	w.line("return sum != strtoul(argv[1], NULL, 10);")
	w.depth--
	w.line("}")
}
