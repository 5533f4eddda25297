package edit

import (
	"regexp"
	"slices"

	"omplint/internal/ir"
)

// name matches an identifier, with the operator before it if it is a member.
var name = regexp.MustCompile(`(\.|->|::)?\b[A-Za-z_]\w*`)

// MeansTheSame reports whether code that is valid at from, in f, can be repeated at to: each local
// that it names is in scope there, and no assignment to one stands between the two.
func (t *Text) MeansTheSame(f *ir.Function, code string, from, to ir.Span) bool {
	start, _, ok := t.offsets(from)
	end, _, okToo := t.offsets(to)
	if !ok || !okToo {
		return false
	}
	leavesBlock := end < start || t.closing(t.opening(start)+1) < end
	for _, word := range name.FindAllString(code, -1) {
		local := t.visible(f, word, start)
		if local != t.visible(f, word, end) {
			return false
		}
		if local != nil && slices.ContainsFunc(t.assignments(f, local), func(at int) bool {
			// If the new place is outside the block, an assignment before the old one counts too: it may be a loop's i++.
			return at < max(start, end) && (at > start || leavesBlock)
		}) {
			return false
		}
	}
	return true
}

// visible returns the local that a name means at offset, or nil.
func (t *Text) visible(f *ir.Function, word string, offset int) *ir.Local {
	var found *ir.Local
	latest := -1
	for _, local := range f.Locals {
		if local.Name != word {
			continue
		}
		declared, _, ok := t.offsets(local.Span)
		if ok && latest < declared && declared < offset && (slices.Contains(f.Params, local) || offset <= t.scopeEnd(declared)) {
			found, latest = local, declared
		}
	}
	return found
}

// scopeEnd returns the end of the block, or of the statement in whose head a variable is declared.
func (t *Text) scopeEnd(declared int) int {
	end := t.closing(declared)
	if end == len(t.code) || t.code[end] == '}' {
		return end
	}
	for depth := 0; end+1 < len(t.code); {
		end++
		if depth += nesting(t.code[end]); depth <= 0 && (t.code[end] == ';' || t.code[end] == '}') {
			break
		}
	}
	return end
}

// assignments returns where f stores to a local, its initialiser aside.
func (t *Text) assignments(f *ir.Function, local *ir.Local) []int {
	var offsets []int
	f.Body.Instrs(func(instr ir.Instr) {
		var target ir.Expr
		var span ir.Span
		switch instr := instr.(type) {
		case *ir.Store:
			target, span = instr.Addr, instr.Span
		case *ir.Call:
			target, span = instr.Dest, instr.Span
		}
		addr, isLocal := target.(*ir.LocalAddr)
		if at, _, ok := t.offsets(span); ok && isLocal && addr.Local == local && span.Line != local.Span.Line {
			offsets = append(offsets, at)
		}
	})
	return offsets
}
