package prune

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
)

// The templates and inline functions of third parties may be lowered. Any other body is needed only
// where a constant or a type depends on it, and where it instantiates one of the user's templates.
// The commonest of those are kept or stood in for; lowering notices when another may be needed.

// callers holds the standard functions whose own bodies call what they are given or construct it.
var callers = []string{"make_unique", "for_each", "for_each_n", "transform", "generate", "generate_n", "accumulate"}

// owners holds the standard classes whose own members destroy what they are given.
var owners = []string{"unique_ptr", "default_delete"}

// neverConstant holds classes that C++20 or C++23 made constexpr, and that offloading code uses at run time.
var neverConstant = []string{"vector", "_Vector_base", "basic_string", pointerHolder}

// definition returns what is left of a function's definition.
func definition(d *declaration, ts tokens, sh shape) string {
	name, owner := ts[sh.name].text, d.scope.class
	outOfLine := qualifier(ts, sh.name) != ""
	if outOfLine {
		owner = qualifier(ts, sh.name)
	}
	specifiers := ts[sh.start:sh.name]
	switch {
	case (specifiers.has("constexpr") || specifiers.has("consteval")) && (!slices.Contains(neverConstant, owner) || specifiers.has("static")),
		deducesResult(ts, sh),
		!d.scope.standard && (sh.template || d.scope.template || isInline(d, ts[:sh.name]) || strings.Contains(d.text, align.DroppedOffload)),
		d.scope.standard && (owner == "" && slices.Contains(callers, name) || slices.Contains(owners, owner)):
		return d.text
	}
	headEnd := len(ts) - 1
	if colon := sh.initializers(ts); colon > 0 {
		headEnd = colon
	}
	head := d.text[:ts[headEnd].begin]
	switch body := standIn(owner, ts, sh); {
	case body != "" && d.scope.standard:
		return head + body
	case outOfLine:
		return ""
	case specifiers.has("friend"): // which in some forms must be a definition
		return head + "{}"
	}
	return head + ";"
}

// isInline takes the tokens before the function's name.
func isInline(d *declaration, head tokens) bool {
	return d.scope.class != "" || head.has("inline") || head.has("__inline") || head.has("__inline__")
}

func deducesResult(ts tokens, sh shape) bool {
	result := ts[sh.start:sh.group]
	if arrow := slices.IndexFunc(ts[sh.group:], func(t token) bool { return t.text == "->" }); arrow >= 0 {
		result = ts[sh.group+arrow:]
	}
	return result.has("auto") || result.has("(auto)")
}
