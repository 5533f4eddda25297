package align

import (
	"strconv"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// cursor follows Clang's output through one inclusion of one of the user's files. It predicts each
// token from the file's own text; where a prediction fails, the rest of that line is approximate.
type cursor struct {
	expander
	file  *lex.File
	files map[string]*lex.File
	// lineShift turns the output's line numbers, which obey #line, into the file's own.
	lineShift int32
	lostLine  int32
	lostSpan  ir.Span
}

// prediction is a token, or a pragma's span and the tokens that follow the word "pragma".
type prediction struct {
	traced
	isPragma bool
	pragma   []traced
}

// predict returns what comes next, given that the output has reached a line. It skips the lines
// before that one, which conditional compilation left out.
func (c *cursor) predict(line int32) (prediction, bool) {
	for {
		if !c.pending() {
			c.skipTo(line)
			if c.next < len(c.source) && c.source[c.next].StartsDirective() {
				directive := c.source.Line(c.next)
				c.next += len(directive)
				if directive.At(1) == "pragma" {
					return pragmaAt(directive.Span(), untraced(directive[2:])), true
				}
				continue
			}
		}
		t, ok := c.read()
		switch {
		case !ok:
			return prediction{}, false
		case t.Text == "_Pragma" && c.peek() == "(":
			return c.pragmaOperator(t), true
		case !c.expand(t):
			return prediction{traced: t}, true
		}
	}
}

func (c *cursor) skipTo(line int32) {
	for c.next < len(c.source) {
		skipped := c.source[c.next : c.next+1]
		if skipped[0].StartsDirective() {
			skipped = c.source.Line(c.next)
		}
		if skipped[len(skipped)-1].Span.Line >= line {
			return
		}
		c.next += len(skipped)
	}
}

func pragmaAt(span ir.Span, tokens []traced) prediction {
	return prediction{traced: traced{Token: lex.Token{Span: span}}, isPragma: true, pragma: tokens}
}

func untraced(tokens lex.Tokens) []traced {
	result := make([]traced, len(tokens))
	for i, t := range tokens {
		result[i].Token = t
	}
	return result
}

func (c *cursor) pragmaOperator(keyword traced) prediction {
	args, closer := c.arguments(&macro{params: []string{"text"}})
	span := lex.Join(keyword.Span, closer)
	span.Expanded = true
	operand := c.expandAll(args[0])
	if len(operand) != 1 {
		return pragmaAt(span, nil)
	}
	literal := operand[0]
	if literal.quoted != nil {
		return pragmaAt(span, literal.quoted)
	}
	tokens := lex.Split(strings.Trim(literal.Text, `"`), literal.Span)
	if file := c.files[literal.Span.File]; file != nil {
		if written, ok := file.Inside(literal.Token); ok {
			tokens = written
		}
	}
	for i := range tokens {
		tokens[i].Span.Expanded = true
	}
	return pragmaAt(span, untraced(tokens))
}

// place returns the span of a token that the output has on a line.
func (c *cursor) place(actual lex.Token, line int32) ir.Span {
	if line += c.lineShift; line == c.lostLine {
		return c.lostSpan
	}
	start := c.next
	p, ok := c.predict(line)
	for ok && p.isPragma { // one that Clang acted on and did not print
		p, ok = c.predict(line)
	}
	if ok && agree(p.Token, actual) {
		return p.Span
	}
	c.abandon()
	c.next = start
	c.lostLine, c.lostSpan = line, c.restOfLine(line)
	return c.lostSpan
}

// agree allows for the text that __LINE__ and the like put into what a macro produces.
func agree(predicted, actual lex.Token) bool {
	return predicted.Text == actual.Text || predicted.Kind == actual.Kind && predicted.Kind != lex.Punctuator &&
		(predicted.Span.Expanded || predicted.Kind == lex.Quoted)
}

// restOfLine returns an approximate span, from the last token that was read to the line's end.
func (c *cursor) restOfLine(line int32) ir.Span {
	c.skipTo(line)
	begin, end := c.next, c.next
	for end < len(c.source) && c.source[end].Span.Line == line {
		end++
	}
	if begin == end && begin > 0 {
		begin--
	}
	span := c.source[begin:end].Span()
	if !span.IsValid() {
		span = ir.Span{File: c.file.Path, Line: 1, Col: 1, EndLine: 1, EndCol: 1}
	}
	span.Expanded = true
	return span
}

// placePragma gives spans to the tokens that follow the word "pragma" in the output, and returns
// the span of the whole.
func (c *cursor) placePragma(actual lex.Tokens, line int32) ir.Span {
	line += c.lineShift
	start := c.next
	for p, ok := c.predict(line); ok && p.isPragma && line != c.lostLine; p, ok = c.predict(line) {
		if len(p.pragma) > 0 && p.pragma[0].Text == actual.At(0) {
			if actual.At(0) == "omp" { // Clang expands macros in no other pragma that matters here
				p.pragma = append(p.pragma[:1:1], c.expandAll(p.pragma[1:])...)
			}
			copySpans(actual, p.pragma, p.Span)
			return p.Span
		}
	}
	c.abandon()
	c.next = start
	if line != c.lostLine {
		c.lostLine, c.lostSpan = line, c.restOfLine(line)
	}
	copySpans(actual, nil, c.lostSpan)
	return c.lostSpan
}

// copySpans pairs the tokens from both ends for as long as they agree.
func copySpans(actual lex.Tokens, predicted []traced, whole ir.Span) {
	for len(actual) > 0 && len(predicted) > 0 && agree(predicted[0].Token, actual[0]) {
		actual[0].Span = predicted[0].Span
		actual, predicted = actual[1:], predicted[1:]
	}
	for a, p := len(actual)-1, len(predicted)-1; a >= 0 && p >= 0 && agree(predicted[p].Token, actual[a]); a, p = a-1, p-1 {
		actual[a].Span = predicted[p].Span
		actual = actual[:a]
	}
	whole.Expanded = true
	for i := range actual {
		actual[i].Span = whole
	}
}

// renumber notes a line marker in the output, which a #line directive may have caused.
func (c *cursor) renumber(line int32) {
	number := strconv.Itoa(int(line))
	for i := c.next; i < len(c.source); i++ {
		if !c.source[i].StartsDirective() {
			continue
		}
		if rest := c.source[i+1:]; rest.HasPrefix("line", number) || rest.HasPrefix(number) {
			c.lineShift = c.source[i].Span.Line + 1 - line
			c.next = i + len(c.source.Line(i))
			return
		}
	}
}

// hasLineDirectives reports whether renumber can find anything.
func hasLineDirectives(tokens lex.Tokens) bool {
	for i := range len(tokens) - 1 {
		if tokens[i].StartsDirective() && (tokens[i+1].Text == "line" || tokens[i+1].Kind == lex.Number && !tokens[i+1].First) {
			return true
		}
	}
	return false
}
