package generate

import "fmt"

func (w *printer) programC(u uses) {
	w.printStatement, w.names = w.statement, []string{"main", "sum"}
	w.fileScope(u)
	for _, s := range w.definitions() {
		w.helper(s)
	}
	w.mainFunction(u)
}

func (w *printer) fileScope(u uses) {
	if w.fixedSize {
		w.line("#define N %d", size)
	}
	w.line("static unsigned sum;")
	for _, v := range u.arrays() {
		switch w.arrays[v] {
		case global, declareTarget:
			w.names = append(w.names, v.String())
			w.line("unsigned %s[N];", v)
			if w.arrays[v] == declareTarget {
				w.snippet(w.dialect().resident(v))
			}
		default:
		}
	}
	if w.usesMesh(u) {
		w.meshType(u)
	}
	w.relationDefinitions(u)
}

func (w *printer) helper(site *stmt) {
	name := helperName(site.helper)
	w.names = append(w.names, name)
	parameters, _ := w.helperSignature(site)
	w.inHelper = true
	w.line("")
	w.nested(fmt.Sprintf("static void %s(%s) {", name, parameters), w.helpers[site.helper])
	w.line("}")
	w.inHelper = false
}

// helperSignature gives the parameters of the helper that a statement calls, and the arguments that it passes.
func (w *printer) helperSignature(site *stmt) (parameters, arguments string) {
	u := w.uses(w.helpers[site.helper])
	arrays := w.arrayParameters(u, func(v variable) parameter { return parameter{"unsigned *" + v.String(), site.argument(v).String()} })
	return joinParameters(append(arrays, w.inputParameters(u)...))
}

func (w *printer) mainFunction(u uses) {
	w.line("")
	w.open("int main(int argc, char **argv) {")
	for i, name := range w.scalars(u) {
		w.line("int %s = atoi(argv[%d]);", name, i+2)
	}
	w.relationSetUp(u)
	if w.usesMesh(u) {
		w.meshVariable()
	}
	for _, v := range u.arrays() {
		switch w.arrays[v] {
		case heap:
			w.line("unsigned *%s = malloc(%s * sizeof *%[1]s);", v, w.length())
		case member:
			w.line("%s = malloc(%s * sizeof(unsigned));", w.name(v), w.length())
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
	w.close("}")
}
