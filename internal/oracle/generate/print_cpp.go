package generate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A cppPrinter writes C++. Directives and kernels name an array by a local pointer, just as in C.
type cppPrinter struct {
	*printer
	features map[Feature]bool
	numbers  map[*stmt]int // tell the functions of tables and chores apart
	bundle   string        // "patch." where the owners are members of that struct
}

func (w *printer) programCPP(u uses) []Feature {
	cpp := &cppPrinter{printer: w, features: map[Feature]bool{}, numbers: map[*stmt]int{}}
	w.printStatement = cpp.statement
	cpp.program(u)
	return slices.Sorted(maps.Keys(cpp.features))
}

// includesFor lists only the headers that the text needs, since they are most of what omplint parses.
func includesFor(text string) []string {
	var lines []string
	for header, names := range map[string][]string{
		"algorithm": {"for_each", "sort", "max"}, "cctype": {"toupper"}, "chrono": {"chrono"}, "cstddef": {"size_t"},
		"cstdlib": {"strtoul"}, "deque": {"deque"}, "functional": {"function", "invoke"}, "iterator": {"next", "prev"},
		"list": {"list"}, "map": {"map"}, "memory": {"unique_ptr", "allocator"}, "mutex": {"call_once"},
		"numeric": {"iota"}, "optional": {"optional"}, "string": {"string"}, "thread": {"thread"},
		"utility": {"move", "swap", "exchange"}, "vector": {"vector"},
	} {
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, "std::"+name) }) {
			lines = append(lines, "#include <"+header+">")
		}
	}
	slices.Sort(lines)
	return lines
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
		w.containerType(u.variables)
	}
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
	if len(u.variables) > 0 {
		w.construct(u.variables)
	}
	w.block(w.main)
	w.lines[nil] = w.count + 1
	w.line("return sum != std::strtoul(argv[1], nullptr, 10);")
	w.close("}")
}

func (w *cppPrinter) open(format string, args ...any) {
	w.line(format, args...)
	w.depth++
}

func (w *cppPrinter) close(text string) {
	w.depth--
	w.line("%s", text)
}

// function defines one that runs body, and takes all that scope needs.
func (w *cppPrinter) function(name string, scope, body []*stmt) {
	declarations, _ := w.signature(scope, &stmt{})
	w.line("")
	w.nested(fmt.Sprintf("void %s(%s) {", name, declarations), body)
	w.line("}")
}

// signature gives the parameters of a function that runs block, and the arguments that a statement passes for them.
func (w *cppPrinter) signature(block []*stmt, site *stmt) (parameters, arguments string) {
	var declared, passed []string
	add := func(kind, name, argument string) {
		declared, passed = append(declared, kind+name), append(passed, argument)
	}
	u := w.uses(block)
	if u.chores {
		add("Setup &", "setup", "setup")
	}
	if w.needsContainer(block) {
		for _, name := range w.containerNames(u.variables) {
			add("Blocks &", name, name)
		}
	} else {
		for _, v := range u.variables {
			add("Field &", v.owner(), w.owner(site.argument(v)))
		}
	}
	for _, name := range w.scalars(u) {
		add("int ", name, name)
	}
	return strings.Join(declared, ", "), strings.Join(passed, ", ")
}

func (v variable) owner() string { return [...]string{"density", "energy", "pressure", "velocity"}[v] }

func (w *cppPrinter) owner(v variable) string { return w.bundle + v.owner() }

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
		w.line("unsigned *%s = %s.data();", v, w.owner(v))
	}
	w.lines[s] = w.count + 1
	w.printer.statement(s)
	w.close("}")
}
