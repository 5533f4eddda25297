package rules

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
)

// functionAt names the function whose text holds span, or returns "". A lambda counts as part of
// the function around it.
func (s *setting) functionAt(span ir.Span) string {
	if s.definitions == nil {
		s.definitions = definitionsByFile(s.program)
	}
	for _, f := range slices.Backward(s.definitions[span.File]) {
		if f.Span.Line <= span.Line && span.Line <= lastLine(f) {
			return f.Callee.Name
		}
	}
	return ""
}

func definitionsByFile(program *ir.Program) map[string][]*ir.Function {
	byFile := map[string][]*ir.Function{}
	for _, f := range program.Functions {
		if madeUp := f.Role == ir.StaticInit || f.Role == ir.StaticFini || f.Role == ir.Thunk; !madeUp && !isLambda(f.Callee.Name) {
			byFile[f.Span.File] = append(byFile[f.Span.File], f)
		}
	}
	for _, functions := range byFile {
		slices.SortFunc(functions, func(a, b *ir.Function) int {
			return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.Callee.Name, b.Callee.Name))
		})
	}
	return byFile
}

// lastLine is the last line of f that holds code. A function that never returns has no place for its closing brace.
func lastLine(f *ir.Function) int32 {
	last := f.Span.Line
	reach := func(span ir.Span) {
		if span.File == f.Span.File {
			last = max(last, span.EndLine)
		}
	}
	for _, block := range f.Body.Blocks {
		switch exit := block.Exit.(type) {
		case *ir.Return:
			reach(exit.Span)
		case *ir.Throw:
			reach(exit.Span)
		}
	}
	f.Body.Instrs(func(instr ir.Instr) {
		switch instr := instr.(type) {
		case *ir.Call:
			reach(instr.Span)
		case *ir.Store:
			reach(instr.Span)
		case *ir.Directive:
			reach(instr.Span)
		}
	})
	return last
}
