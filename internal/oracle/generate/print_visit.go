package generate

import "strings"

// A cursor is a name that a visit gives its body, and the expression that reaches it so far.
type cursor struct{ name, reach string }

// member starts the expression for a member of what the cursor has reached.
func (c cursor) member() string {
	if iterator, ok := strings.CutPrefix(c.reach, "*"); ok {
		return iterator + "->"
	}
	return c.reach + "."
}

// A level is one loop of a visit.
type level struct {
	style           loopStyle
	span            span
	index, iterator string
	item, itemType  string // the variable of a range-for or a lambda
}

func (w *cppPrinter) visit(s *stmt) {
	arrays := w.uses(s.body).variables
	if len(arrays) == 0 {
		w.block(s.body)
		return
	}
	var cursors []cursor
	for _, v := range arrays {
		cursors = append(cursors, cursor{v.owner(), w.containerNames([]variable{v})[0]})
	}
	if w.design.bundled {
		cursors, w.bundle = []cursor{{"patch", cursors[0].reach}}, "patch."
	}
	closers := w.descend(s, cursors)
	for _, c := range cursors {
		if c.reach != c.name {
			w.line("%s &%s = %s;", w.design.element(), c.name, c.reach)
		}
	}
	w.block(s.body)
	for _, closer := range closers {
		w.close(closer)
	}
	w.bundle = ""
}

// advance rewrites how each cursor is reached. In pattern, @ is the old expression and $ the cursor's name.
func advance(cursors []cursor, pattern string) {
	for i, c := range cursors {
		cursors[i].reach = strings.NewReplacer("@.", c.member(), "@", c.reach, "$", c.name).Replace(pattern)
	}
}

// descend opens the blocks that lead from the containers to an element, and returns the lines that close them.
func (w *cppPrinter) descend(s *stmt, cursors []cursor) []string {
	switch w.design.container {
	case optional:
		w.open("if (%s) {", cursors[0].reach)
		advance(cursors, "*@")
		return []string{"}"}
	case registry:
		w.open("{")
		advance(cursors, `@.at("$")`)
		return []string{"}"}
	default:
		return w.openLoops(s, cursors)
	}
}

func (w *cppPrinter) openLoops(s *stmt, cursors []cursor) []string {
	style := w.design.container.styleFor(s, len(cursors))
	w.note(style.feature())
	outer := level{style, s.span, "k", "it", "entry", "auto"}
	if style == byForEach {
		outer.itemType = "Blocks::value_type" // Clang 22 crashes on a kernel in a generic lambda
	}
	direct := level{style, s.span, "k", "it", cursors[0].name, w.design.element()}
	switch w.design.container {
	case nestedVector:
		outer.item, outer.iterator, direct.index, direct.span = "row", "row", "j", everyElement
		rows := w.openLoop(outer, cursors)
		return []string{w.openLoop(direct, cursors), rows}
	case pointerVector:
		defer advance(cursors, "*@")
	case namedBlocks:
		if style != byIndex {
			defer advance(cursors, "@.second")
		}
	default:
		outer = direct
	}
	return []string{w.openLoop(outer, cursors)}
}

// styleFor is the visit's style, unless that cannot do: only an index walks several containers
// together, a list has none, and only an index or an iterator can leave an element out.
func (c container) styleFor(s *stmt, containers int) loopStyle {
	switch {
	case c == list && (s.style == byIndex || s.span != everyElement):
		return byIterator
	case containers > 1, s.span != everyElement && s.style != byIterator:
		return byIndex
	case s.style == byForEach && hasRegion(s.body):
		return byRange
	}
	return s.style
}

// limits chooses the expressions at which a loop starts and stops.
func (s span) limits(begin, end, second, last string) (first, stop string) {
	switch s {
	case allButFirst:
		return second, end
	case allButLast:
		return begin, last
	default:
		return begin, end
	}
}

func (w *cppPrinter) openLoop(l level, cursors []cursor) (closer string) {
	over := cursors[0].member()
	switch l.style {
	case byIndex:
		first, stop := l.span.limits("0", over+"size()", "1", over+"size() - 1")
		w.open("for (std::size_t %s = %s; %[1]s < %[3]s; %[1]s++) {", l.index, first, stop)
		if w.design.container == namedBlocks {
			advance(cursors, "@.at(block_name("+l.index+"))")
		} else {
			advance(cursors, "@["+l.index+"]")
		}
	case byIterator:
		begin, end := over+"begin()", over+"end()"
		first, stop := l.span.limits(begin, end, "std::next("+begin+")", "std::prev("+end+")")
		w.open("for (auto %s = %s; %[1]s != %[3]s; ++%[1]s) {", l.iterator, first, stop)
		advance(cursors, "*"+l.iterator)
	case byRange:
		w.open("for (%s &%s : %s) {", l.itemType, l.item, cursors[0].reach)
		advance(cursors, l.item)
	case byForEach:
		w.open("std::for_each(%sbegin(), %[1]send(), [&](%s &%s) {", over, l.itemType, l.item)
		advance(cursors, l.item)
		return "});"
	}
	return "}"
}
