package generate

import "fmt"

// A cppPrinter writes C++. Directives and kernels name an array by a local pointer, just as in C.
type cppPrinter struct {
	*printer
	numbers map[*stmt]int // tell the functions of tables and chores apart
	bundle  string        // "patch." where the owners are members of that struct
}

func (w *printer) programCPP(u uses) {
	cpp := &cppPrinter{printer: w, numbers: map[*stmt]int{}}
	w.printStatement = cpp.statement
	cpp.program(u)
}

// program has an unnamed namespace, since omplint gets many programs at once and their classes share names.
func (w *cppPrinter) program(u uses) {
	w.snippet("\nnamespace {\n")
	if w.fixedSize {
		w.line("constexpr int N = %d;", size)
	}
	w.line("unsigned sum;")
	if len(u.variables) > 0 {
		w.ownerType()
		w.containerType(u.arrays())
	}
	if w.usesMesh(u) {
		w.meshType(u)
	}
	w.relationDefinitions(u)
	if u.chores {
		w.setupType()
	}
	w.timingWrapper()
	for i, s := range w.definitions() {
		switch w.numbers[s] = i + 1; s.kind {
		case call:
			w.function(helperName(s.helper), w.helpers[s.helper], w.helpers[s.helper])
		case chore:
			w.choreFunctions(s)
		default:
			w.functionTable(s)
		}
	}
	w.snippet("\n} // namespace\n")
	w.mainFunction(u)
}

func (w *cppPrinter) mainFunction(u uses) {
	w.open("int main(int argc, char **argv) {")
	if u.chores {
		w.line("Setup setup = parse_options(argc, argv);")
	}
	for i, name := range w.commandLine(u) {
		if u.chores {
			w.line("const int %s = setup.option(%[1]q, %d);", name, optionDefault(name))
		} else {
			w.line("const int %s = std::atoi(argv[%d]);", name, i+2)
		}
	}
	w.relationSetUp(u)
	if len(u.variables) > 0 {
		w.construct(u.arrays())
	}
	if w.usesMesh(u) {
		w.meshVariable()
	}
	for _, v := range w.members(u) {
		w.line("%s = %s.data();", w.name(v), v.owner())
	}
	w.block(w.main)
	w.lines[nil] = w.count + 1
	w.line("return sum != std::strtoul(argv[1], nullptr, 10);")
	w.close("}")
}

// function defines one that runs body, and takes all that scope needs.
func (w *cppPrinter) function(name string, scope, body []*stmt) {
	declarations, _ := w.signature(scope, &stmt{})
	w.line("")
	w.inHelper = true
	w.nested(fmt.Sprintf("void %s(%s) {", name, declarations), body)
	w.inHelper = false
	w.line("}")
}

// signature gives the parameters of a function that runs block, and the arguments that a statement passes for them.
func (w *cppPrinter) signature(block []*stmt, site *stmt) (parameters, arguments string) {
	var list []parameter
	u := w.uses(block)
	if u.chores {
		list = append(list, named("Setup &", "setup"))
	}
	if w.needsContainer(block) {
		for _, name := range w.containerNames(u.variables) {
			list = append(list, named("Blocks &", name))
		}
	} else {
		list = append(list, w.arrayParameters(u, func(v variable) parameter {
			return parameter{"Field &" + v.owner(), w.owner(site.argument(v))}
		})...)
	}
	return joinParameters(append(list, w.inputParameters(u)...))
}

func (v variable) owner() string { return [...]string{"density", "energy", "pressure", "velocity"}[v] }

// owner is the expression that host code indexes. An array of the mesh has an owner too, which only main names.
func (w *cppPrinter) owner(v variable) string {
	if w.inMesh(v) {
		return w.name(v)
	}
	return w.bundle + v.owner()
}

func (w *cppPrinter) statement(s *stmt) {
	switch {
	case s.kind == hostLoop:
		w.loop(s, w.owner)
	case w.methodsFor(s) != nil:
		w.methodCalls(s)
	case s.isDirective():
		w.withPointers(s)
	case s.kind == swap:
		w.line("%s.swap(%s);", w.owner(s.dst), w.owner(s.src))
	case s.kind == call:
		_, arguments := w.signature(w.helpers[s.helper], s)
		w.line("%s(%s);", helperName(s.helper), arguments)
	case s.kind == visit:
		w.visit(s)
	case s.kind == callback:
		w.callback(s)
	case s.kind == repeat && s.style == byForEach:
		w.forEachPass(s)
	case s.kind == chore:
		w.line("%s(setup);", w.choreName(s))
	default:
		w.printer.statement(s)
	}
}

func (w *cppPrinter) withPointers(s *stmt) {
	alone := *s
	alone.body = nil
	w.open("{")
	for _, v := range w.uses([]*stmt{&alone}).variables {
		if !w.inMesh(v) {
			w.line("unsigned *%s = %s.data();", v, w.owner(v))
		}
	}
	w.lines[s] = w.count + 1
	w.printer.statement(s)
	w.close("}")
}
