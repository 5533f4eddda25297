package generate

import (
	"fmt"
	"strings"
)

func (w *printer) programC(u uses) {
	w.printStatement, w.names = w.statement, []string{"main", "sum", "mesh"}
	w.fileScope(u)
	for _, s := range w.definitions() {
		w.helper(s.helper)
	}
	w.mainFunction(u)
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

func (w *printer) helper(helper int) {
	body := w.helpers[helper]
	w.names = append(w.names, helperName(helper))
	parameters := w.parameters(body, "struct mesh *m", "int ", func(v variable) string { return "unsigned *" + v.String() })
	w.inHelper = true
	w.line("")
	w.nested(fmt.Sprintf("static void %s(%s) {", helperName(helper), parameters), body)
	w.line("}")
	w.inHelper = false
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
