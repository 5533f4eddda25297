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

// offloadDirectives returns the directives of each file that run on a device or move data. They matter only
// where a finding could be OpenACC's, so a program with no OpenACC has none.
func (s *setting) offloadDirectives() map[string][]*ir.Directive {
	if s.directives != nil {
		return s.directives
	}
	s.directives = map[string][]*ir.Directive{}
	hasOpenACC := false
	for _, unit := range s.program.Units {
		for _, f := range unit.Functions {
			f.Body.Instrs(func(instr ir.Instr) {
				if d, ok := instr.(*ir.Directive); ok && slices.ContainsFunc(offloadConstructs, d.Has) {
					s.directives[d.Span.File] = append(s.directives[d.Span.File], d)
					hasOpenACC = hasOpenACC || isOpenACC(d)
				}
			})
		}
	}
	if !hasOpenACC {
		clear(s.directives)
	}
	return s.directives
}

var offloadConstructs = []ir.Construct{ir.Target, ir.TargetData, ir.TargetEnterData, ir.TargetExitData, ir.TargetUpdate}

// directiveAt returns the one of offloadDirectives whose text or kernel holds span, or nil.
func (s *setting) directiveAt(span ir.Span) *ir.Directive {
	for _, d := range s.offloadDirectives()[span.File] {
		whole := d.Span
		if d.Has(ir.Target) {
			whole = spanWithBody(d)
		}
		if whole.Line <= span.Line && (whole.Line < span.Line || whole.Col <= span.Col) &&
			span.Line <= whole.EndLine && (span.Line < whole.EndLine || span.Col <= whole.EndCol) {
			return d
		}
	}
	return nil
}

// lastLine is the last line of f that holds code. A function that never returns has no place for its closing brace.
func lastLine(f *ir.Function) int32 {
	last := f.Span.Line
	eachStatement(f, func(span ir.Span) { last = max(last, span.EndLine) })
	return last
}

// eachStatement visits the places in f's own file at which it has code.
func eachStatement(f *ir.Function, visit func(ir.Span)) {
	reach := func(span ir.Span) {
		if span.File == f.Span.File {
			visit(span)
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
}

// spanWithBody is a directive with its body.
func spanWithBody(d *ir.Directive) ir.Span {
	span := d.Span
	if d.Body != nil && d.End.IsValid() {
		span.EndLine, span.EndCol = d.End.EndLine, d.End.EndCol
	}
	return span
}
