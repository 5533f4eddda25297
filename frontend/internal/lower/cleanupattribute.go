package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// cleanUpLater has the function in a variable's cleanup attribute, if it has one, called when the current scope ends.
func (b *builder) cleanUpLater(decl clang.Cursor, addr ir.Expr, t *ctype) {
	if name := b.cleanupName(decl); name != "" {
		b.push(cleanup{destroys: addr, typ: t, function: b.cleanupFunction(name, t)})
	}
}

// cleanupName returns the f of cleanup(f), which libclang shows only as text, or "".
func (u *unit) cleanupName(decl clang.Cursor) string {
	for _, attribute := range decl.AttributeCursors() {
		if start, end := attribute.Extent(); start >= 0 {
			head, argument, _ := strings.Cut(string(u.text[start:end]), "(")
			argument, _, _ = strings.Cut(argument, "<")
			if strings.HasSuffix(strings.Trim(head, "_ \n"), "cleanup") {
				return strings.Trim(argument[strings.LastIndexByte(argument, ':')+1:], " \n)")
			}
		}
	}
	return ""
}

// cleanupFunction returns the one function of a name that takes a pointer, or else an unknown one.
func (u *unit) cleanupFunction(name string, t *ctype) *function {
	fitting, known := u.cleanupFunctions[name]
	if !known {
		for _, decl := range slices.Concat(u.decls, u.systemDecls) {
			if decl.Kind().IsFunction() && decl.NumArguments() == 1 && decl.Name() == name {
				if fn := u.function(decl); !fn.Method && fn.params[0].decayed().Kind == ir.Pointer && !slices.Contains(fitting, fn) {
					fitting = append(fitting, fn)
				}
			}
		}
		u.cleanupFunctions[name] = fitting
	}
	if len(fitting) > 1 { // a template's instances, or functions in several namespaces
		fitting = slices.DeleteFunc(slices.Clone(fitting), func(fn *function) bool {
			taken := fn.params[0].decayed().elem
			return taken.Kind != ir.Void && !taken.sameAs(t)
		})
	}
	if len(fitting) != 1 {
		return &function{Callee: u.unknownCallee, reached: true}
	}
	return fitting[0]
}
