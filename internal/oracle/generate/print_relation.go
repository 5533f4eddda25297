package generate

import (
	"fmt"
	"strings"
)

// qualified resolves the @ of a wording.
func (w *printer) qualified(text string) string {
	return strings.ReplaceAll(text, "@", [...]string{C: "", CPP: "std::"}[w.language])
}

func (w *printer) relationDefinitions(u uses) {
	if !u.related {
		return
	}
	w.note(w.relation.feature())
	w.names = append(w.names, w.wording.names...)
	if w.wording.definitions != "" {
		w.snippet(w.qualified(w.wording.definitions))
	}
}

// relationSetUp reads the related input, which comes last on the command line.
func (w *printer) relationSetUp(u uses) {
	if u.related && w.wording.setUp != "" {
		position := len(w.commandLine(u)) + 2
		w.snippet(strings.NewReplacer("$1", fmt.Sprint(position), "$2", fmt.Sprint(position+1)).Replace(w.qualified(w.wording.setUp)))
	}
}

// condition is the expression for a statement's test.
func (w *printer) condition(s *stmt) string {
	spellings := w.wording.broad
	switch {
	case !s.when.isRelated():
		return s.when.String()
	case s.when == claimed:
		return w.wording.claim
	case s.when == narrow && len(w.wording.narrow) > 0:
		spellings = w.wording.narrow
	}
	text := w.qualified(spellings[s.spelling%len(spellings)])
	if s.when == contrary {
		return "!(" + text + ")"
	}
	return text
}

func (w *printer) timeLoop(s *stmt) {
	lastStep := "last_step"
	if w.relation == variableRemainder {
		lastStep = fmt.Sprint(constantSteps)
	}
	w.nested(fmt.Sprintf("for (int step = 1; step <= %s; step++) {", lastStep), s.body)
	w.line("}")
}

// stages prints a loop over a switch with a case for each statement.
func (w *printer) stages(s *stmt) {
	if len(s.body) == 0 {
		return
	}
	w.note(stagedSwitch)
	if s.style == byState {
		w.open("for (int stage = 1; stage != 0;) {")
	} else {
		w.open("for (int stage = 1; stage <= %d; stage++) {", len(s.body))
	}
	w.line("switch (stage) {")
	for i := range s.body {
		w.nested(fmt.Sprintf("case %d: {", i+1), s.body[i:i+1])
		if s.style == byState {
			w.line("  stage = %d;", (i+2)%(len(s.body)+1))
		}
		w.line("  break;")
		w.line("}")
	}
	w.line("}")
	w.close("}")
}

// clamp prints a loop or an update in a block that cuts its extent to the window, as lo and hi.
func (w *printer) clamp(s *stmt) {
	e := s.extent
	if s.kind == update {
		e = s.items[0].extent
	}
	w.open("{")
	w.line(w.qualified("const int lo = @max(first, %s), hi = @min(stop, %s);"), w.bound(e.lo), w.bound(e.hi))
	if s.kind == update {
		w.open("if (lo < hi) {")
		defer w.close("}")
	}
	w.lines[s] = w.count + 1
	w.printStatement(s)
	w.close("}")
}
