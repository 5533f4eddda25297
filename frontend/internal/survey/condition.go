package survey

import (
	"slices"
	"sort"

	"omplint/frontend/internal/align"
	"omplint/internal/ir"
)

// conditionals finds the #if that switches a directive off. The preprocessor does not say which
// branches it took, so that is told from what it printed and from the macros that it defined.
type conditionals struct {
	macros macroTable
	byFile map[string][]*branch
}

func newConditionals(unit *align.Unit) *conditionals {
	c := &conditionals{macros: unit.Macro, byFile: map[string][]*branch{}}
	for _, file := range unit.Files {
		c.byFile[file.Path] = branchesOf(file)
	}
	for _, piece := range unit.Pieces {
		at := piece.Span
		if piece.Kind == align.Code && len(piece.Tokens) > 0 {
			at = piece.Tokens[0].Span
		}
		for _, b := range c.around(at) {
			b.compiled = true
		}
	}
	return c
}

// around returns the branches that hold a place, from the outermost inwards.
func (c *conditionals) around(at ir.Span) (around []*branch) {
	branches := c.byFile[at.File]
	started := sort.Search(len(branches), func(i int) bool { return branches[i].line[0].Span.Line >= at.Line })
	if started == 0 {
		return nil
	}
	for b := branches[started-1]; b != nil; b = b.outer {
		if at.Line < b.end {
			around = append(around, b)
		}
	}
	slices.Reverse(around)
	return around
}

// switchingOff returns the outermost false condition around a directive or else around one of the
// definitions that make it. Failing that, it returns the innermost one that may be false.
func (c *conditionals) switchingOff(directive ir.Span, definitions []ir.Span) ir.Condition {
	var doubtful *branch
	for _, at := range slices.Concat([]ir.Span{directive}, definitions) {
		around := c.around(at)
		for i, b := range around {
			switch b.taken(c.macros) {
			case no:
				return b.condition(c.macros, around[i+1:])
			case maybe:
				doubtful = b
			}
		}
	}
	if doubtful == nil {
		return ir.Condition{}
	}
	return doubtful.condition(c.macros, nil)
}
