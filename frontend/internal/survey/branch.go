package survey

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// A branch is the text from an #if, #elif or #else to the next line of its conditional.
type branch struct {
	line           lex.Tokens
	end            int32
	outer          *branch
	earlier, later *branch // of the same conditional
	// defines lists the macros that the branch defines, as an include guard does.
	defines []string
	// compiled says that the preprocessor's output has something from the branch.
	compiled bool
}

// branchesOf returns a file's branches in the order in which they start.
func branchesOf(file *lex.File) (branches []*branch) {
	var open *branch
	for i := range file.Tokens {
		if !file.Tokens[i].StartsDirective() {
			continue
		}
		line := file.Tokens.Line(i)
		switch keyword := line.At(1); {
		case keyword == "if" || keyword == "ifdef" || keyword == "ifndef":
			open = &branch{line: line, outer: open}
			branches = append(branches, open)
		case open == nil:
		case keyword == "else" || strings.HasPrefix(keyword, "elif"):
			open.end, open.later = line[0].Span.Line, &branch{line: line, outer: open.outer, earlier: open}
			open = open.later
			branches = append(branches, open)
		case keyword == "endif":
			open.end, open = line[0].Span.Line, open.outer
		case keyword == "define":
			open.defines = append(open.defines, line.At(2))
		}
	}
	return branches
}

// holds evaluates the branch's own line, which comes before the branch's definitions.
func (b *branch) holds(macros macroTable) truth {
	return evaluate(b.line, func(name string) align.Macro {
		macro := macros(name)
		if macro.History == align.DefinedOnce && slices.Contains(b.defines, name) {
			macro.History = align.Varies
		}
		return macro
	})
}

// chosen says whether the conditions pick the branch.
func (b *branch) chosen(macros macroTable) truth {
	result := b.holds(macros)
	for other := b.earlier; other != nil && result != no; other = other.earlier {
		result = min(result, -other.holds(macros))
	}
	return result
}

// taken trusts the output over the conditions, whose macros are known only roughly.
func (b *branch) taken(macros macroTable) truth {
	if b.compiled {
		return yes
	}
	for other := b.earlier; other != nil; other = other.earlier {
		if other.compiled {
			return no
		}
	}
	for other := b.later; other != nil; other = other.later {
		if other.compiled {
			return no
		}
	}
	return b.chosen(macros)
}

// condition says why the branch is not taken. inner holds the branches in it that lead to the directive.
func (b *branch) condition(macros macroTable, inner []*branch) ir.Condition {
	blamed := b
	if b.line.At(1) == "else" && b.earlier != nil {
		blamed = b.earlier
	}
	for other := b.earlier; other != nil; other = other.earlier {
		if other.compiled || other.holds(macros) == yes {
			blamed = other
		}
	}
	return ir.Condition{Line: "#" + blamed.line[1:].String(), Undefined: b.missingMacro(blamed.line, macros, inner)}
}

// missingMacro returns a macro of the line with which the branch would be chosen and no inner one switched off, or "".
func (b *branch) missingMacro(line lex.Tokens, macros macroTable, inner []*branch) string {
	for _, token := range line[2:min(len(line), longestCondition)] {
		if token.Kind != lex.Identifier || isReserved(token.Text) || macros(token.Text).History != align.NeverDefined {
			continue
		}
		withFlag := func(name string) align.Macro {
			if name == token.Text {
				return align.Macro{History: align.DefinedOnce, Body: "1"}
			}
			return macros(name)
		}
		isSwitchedOff := func(in *branch) bool { return in.chosen(withFlag) == no && in.chosen(macros) != no }
		if b.chosen(withFlag) == yes && b.chosen(macros) == no && !slices.ContainsFunc(inner, isSwitchedOff) {
			return token.Text
		}
	}
	return ""
}

// isReserved reports whether a macro is the compiler's to define, as __CUDACC__ and _WIN32 are.
func isReserved(name string) bool { return strings.HasPrefix(name, "_") }
