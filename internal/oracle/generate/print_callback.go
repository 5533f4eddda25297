package generate

import (
	"fmt"
	"slices"
	"strings"
)

// timingWrapper defines timed, if the program calls it.
func (w *cppPrinter) timingWrapper() {
	isTimed := func(at place) bool { return at.stmt().kind == callback && at.stmt().caller == timingWrapper }
	if slices.ContainsFunc(w.places(&w.main), isTimed) {
		w.snippet(`
double seconds_spent;

void timed(const std::function<void()> &work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  seconds_spent += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}`)
	}
}

// functionTable defines a function for each statement of a callback, and the table of them.
func (w *cppPrinter) functionTable(s *stmt) {
	if len(s.body) == 0 {
		return
	}
	var names []string
	for i := range s.body {
		names = append(names, fmt.Sprintf("stage%d_%d", w.numbers[s], i+1))
		w.function(names[i], s.body, s.body[i:i+1])
	}
	w.line("")
	w.line("using Stage%d = decltype(&%s);", w.numbers[s], names[0])
	w.line("const Stage%d stages%[1]d[] = {%s};", w.numbers[s], strings.Join(names, ", "))
}

func (w *cppPrinter) callback(s *stmt) {
	if len(s.body) == 0 {
		return
	}
	w.note(s.caller.feature())
	switch s.caller {
	case timingWrapper:
		w.nested("timed([&] {", s.body)
		w.line("});")
	case functionTable:
		_, arguments := w.signature(s.body, &stmt{})
		w.line("for (Stage%d stage : stages%[1]d) stage(%s);", w.numbers[s], arguments)
	case invoke:
		w.lambdaBetween("auto action = [&] {", s.body, "};\nstd::invoke(action);")
	case callOnce:
		w.lambdaBetween("static std::once_flag once;\nstd::call_once(once, [&] {", s.body, "});")
	case joinedThread:
		w.lambdaBetween("std::thread worker([&] {", s.body, "});\nworker.join();")
	case lambdaTable:
		w.open("{")
		w.open("const std::function<void()> tasks[] = {")
		for i := range s.body {
			w.nested("[&] {", s.body[i:i+1])
			w.line("},")
		}
		w.close("};")
		w.line("for (const auto &task : tasks) task();")
		w.close("}")
	}
}

func (w *cppPrinter) forEachPass(s *stmt) {
	w.note(forEachPass)
	w.lambdaBetween(fmt.Sprintf(`std::vector<int> passes(%s);
std::iota(passes.begin(), passes.end(), 0);
std::for_each(passes.begin(), passes.end(), [&](int) {`, s.passes()), s.body, "});")
}

// lambdaBetween prints a block of its own, in which before opens a lambda and after closes it.
func (w *cppPrinter) lambdaBetween(before string, body []*stmt, after string) {
	w.open("{")
	w.snippet(before)
	w.depth++
	w.block(body)
	w.depth--
	w.snippet(after)
	w.close("}")
}
