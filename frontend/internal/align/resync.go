package align

import (
	"slices"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

func samePieces(a, b []Piece) bool {
	return slices.EqualFunc(a, b, func(a, b Piece) bool {
		return a.Kind == b.Kind && slices.EqualFunc(a.Tokens, b.Tokens, func(a, b lex.Token) bool { return a.Text == b.Text })
	})
}

// borrowSpans places Clang's pieces, whose spans hold only a line, where a prediction went wrong.
// From a token that differs to the end of its line, the spans are approximate.
func borrowSpans(actual, predicted []Piece) []Piece {
	var code lex.Tokens
	var pragmas []Piece
	for _, piece := range predicted {
		if piece.Kind == Code {
			code = append(code, piece.Tokens...)
		} else {
			pragmas = append(pragmas, piece)
		}
	}
	placed := slices.Clone(actual)
	for i := range placed {
		piece := &placed[i]
		piece.Tokens = slices.Clone(piece.Tokens)
		if piece.Kind == Code {
			code = borrowForCode(piece.Tokens, code)
		} else {
			pragmas = borrowForPragma(piece, pragmas)
		}
	}
	return placed
}

// borrowForCode returns the predicted tokens that are left.
func borrowForCode(actual, predicted lex.Tokens) lex.Tokens {
	for len(actual) > 0 {
		line, n := actual[0].Span.Line, 1
		for n < len(actual) && actual[n].Span.Line == line {
			n++
		}
		for len(predicted) > 0 && predicted[0].Span.EndLine < line {
			predicted = predicted[1:]
		}
		agreed := pairFromStart(actual[:n], predicted)
		predicted = predicted[agreed:]
		onLine := 0
		for agreed < n && onLine < len(predicted) && predicted[onLine].Span.Line <= line {
			onLine++
		}
		pairFromEnd(actual[agreed:n], predicted[:onLine])
		actual, predicted = actual[n:], predicted[onLine:]
	}
	return predicted
}

// borrowForPragma returns the predicted pragmas that are left.
func borrowForPragma(actual *Piece, predicted []Piece) []Piece {
	line := actual.Span.Line
	for len(predicted) > 0 && predicted[0].Span.EndLine < line {
		predicted = predicted[1:]
	}
	if len(predicted) == 0 || predicted[0].Span.Line > line {
		return predicted
	}
	actual.Span = predicted[0].Span
	agreed := pairFromStart(actual.Tokens, predicted[0].Tokens)
	pairFromEnd(actual.Tokens[agreed:], predicted[0].Tokens[agreed:])
	return predicted[1:]
}

// agree allows for the text that __COUNTER__ and the like put into what a macro produces.
func agree(predicted, actual lex.Token) bool {
	return predicted.Text == actual.Text || predicted.Kind == actual.Kind && predicted.Kind != lex.Punctuator &&
		(predicted.Span.Expanded || predicted.Kind == lex.Quoted)
}

func pairFromStart(actual, predicted lex.Tokens) (agreed int) {
	for agreed < min(len(actual), len(predicted)) && agree(predicted[agreed], actual[agreed]) {
		actual[agreed].Span = predicted[agreed].Span
		agreed++
	}
	return agreed
}

// pairFromEnd copies the spans of the tokens that agree at the end. The actual tokens that are left all get
// the span of the predicted ones that are left.
func pairFromEnd(actual, predicted lex.Tokens) {
	for len(actual) > 0 && len(predicted) > 1 && agree(predicted[len(predicted)-1], actual[len(actual)-1]) {
		actual[len(actual)-1].Span = predicted[len(predicted)-1].Span
		actual, predicted = actual[:len(actual)-1], predicted[:len(predicted)-1]
	}
	if rest := predicted.Span(); rest.IsValid() {
		rest.Expanded = true
		for i := range actual {
			actual[i].Span = rest
		}
	}
}

// lineSpan is the span of what is known only to come from a line.
func lineSpan(path string, line int32) ir.Span {
	line = max(line, 1)
	return ir.Span{File: path, Line: line, Col: 1, EndLine: line, EndCol: 1, Expanded: true}
}
