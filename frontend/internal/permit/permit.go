// Package permit writes out the conversions that "g++ -fpermissive" and nvcc make by themselves, and that
// Clang has no switch for. It learns of the former from Clang's errors. So
//
//	double *a = malloc(n);
//
// becomes
//
//	double *a = (__typeof__(a))(malloc(n));
package permit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/mark"
	"omplint/frontend/internal/marked"
	"omplint/internal/ir"
)

// A cast converts the tokens of a piece from first to last.
type cast struct {
	piece, first, last int
	target             string
}

// Casts returns the pieces with a cast for each error that asks for one, starting at fault, or nil if none does.
func Casts(path string, pieces []align.Piece, fault *clang.Diagnostic) []align.Piece {
	text, ok := number(path, pieces)
	var casts []cast
	for ; ok && fault != nil; fault = fault.Next {
		c, wanted := text.castFor(fault)
		// Each instance of a template repeats the error.
		if wanted && !slices.ContainsFunc(casts, func(other cast) bool { return other.piece == c.piece && other.first == c.first }) {
			casts = append(casts, c)
		}
	}
	if len(casts) == 0 {
		return nil
	}
	return insert(pieces, casts)
}

func insert(pieces []align.Piece, casts []cast) []align.Piece {
	type insertion struct {
		piece, before int
		tokens        lex.Tokens
	}
	var insertions []insertion
	for _, c := range casts {
		tokens := pieces[c.piece].Tokens
		insertions = append(insertions,
			insertion{c.piece, c.first, lex.Split("("+c.target+")(", tokens[c.first].Span)},
			insertion{c.piece, c.last + 1, lex.Split(")", tokens[c.last].Span)})
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(b.before, a.before) })
	pieces = slices.Clone(pieces)
	for _, in := range insertions {
		tokens := pieces[in.piece].Tokens
		pieces[in.piece].Tokens = slices.Concat(tokens[:in.before], in.tokens, tokens[in.before:])
	}
	return pieces
}

// numbered is the text that Clang parsed, with the number of a piece and of a token in place of each
// span. A true span would not do, since all the tokens of a macro's expansion share one.
type numbered struct {
	pieces []align.Piece
	source *marked.Source
}

const numberedFile = "<numbered>"

func number(path string, pieces []align.Piece) (numbered, bool) {
	copies := slices.Clone(pieces)
	for i, piece := range copies {
		if piece.Kind == align.Code {
			copies[i].Tokens = slices.Clone(piece.Tokens)
			for j := range piece.Tokens {
				copies[i].Tokens[j].Span = ir.Span{File: numberedFile, Line: int32(i + 1), Col: int32(j + 1), EndLine: int32(i + 1), EndCol: int32(j + 2)}
			}
		}
	}
	result, err := mark.Write(path, true, copies)
	return numbered{pieces, result.Source}, err == nil
}

// tokenAt returns the piece and the token at an offset, if that is in the user's code.
func (n numbered) tokenAt(offset int) (piece, token int, ok bool) {
	span := n.source.Span(offset, offset)
	return int(span.Line) - 1, int(span.Col) - 1, span.File == numberedFile
}

// quotedType matches a type in a message. The second name, if any, has no typedef in it, so it is
// valid in any scope.
const quotedType = `'([^']+)'(?: \(aka '([^']+)'\))?`

var (
	conversionPattern = regexp.MustCompile(`^(?:cannot initialize (?:a variable|return object|a parameter|an array element|a member subobject|a new value) of type|assigning to) ` +
		quotedType + ` (?:with an [lr]value of type|from)`)
	argumentPattern = regexp.MustCompile(`not viable: (?:cannot convert argument of incomplete type|no known conversion from) .*? to ` + quotedType + ` for (\d+)\w\w argument`)
	constPattern    = regexp.MustCompile(`not viable: (\d+)\w\w argument \(` + quotedType + `\) would lose const qualifier`)
)

func (n numbered) castFor(fault *clang.Diagnostic) (cast, bool) {
	piece, at, ok := n.tokenAt(fault.Offset)
	if !ok {
		return cast{}, false
	}
	tokens := n.pieces[piece].Tokens
	if strings.HasPrefix(fault.Message, "no matching ") {
		position, target := convertedArgument(fault.Notes)
		first, last, found := argument(tokens, at, position)
		return cast{piece, first, last, target}, found
	}
	match := conversionPattern.FindStringSubmatch(fault.Message)
	firstPiece, first, hasFirst := n.tokenAt(fault.Begin)
	lastPiece, last, hasLast := n.tokenAt(fault.End - 1)
	if match == nil || !hasFirst || !hasLast || firstPiece != piece || lastPiece != piece || last < first {
		return cast{}, false
	}
	target := cmp.Or(match[2], match[1])
	if strings.HasPrefix(fault.Message, "cannot initialize a variable") && at < first {
		target = "__typeof__(" + tokens[at].Text + ")" // which serves every instance of a template
	}
	return cast{piece, first, last, target}, true
}

// convertedArgument reads the notes on the candidates of a call, and returns which argument to convert,
// from 1, and to what. The position is 0 unless just one candidate could be meant.
func convertedArgument(notes []string) (position int, target string) {
	for _, note := range notes {
		var number, to string
		if match := argumentPattern.FindStringSubmatch(note); match != nil && !strings.Contains(note, "(the implicit") {
			number, to = match[3], cmp.Or(match[2], match[1])
		} else if match := constPattern.FindStringSubmatch(note); match != nil {
			number, to = match[1], strings.TrimPrefix(cmp.Or(match[3], match[2]), "const ")
			if !strings.HasSuffix(to, "*") {
				continue
			}
		}
		if to == "" || strings.HasSuffix(to, "&") {
			continue
		}
		if position != 0 {
			return 0, ""
		}
		position, _ = strconv.Atoi(number)
		target = to
	}
	return position, target
}

// argument finds the tokens of one in the first list of arguments after a callee's start.
func argument(tokens lex.Tokens, callee, position int) (first, last int, found bool) {
	open := callee + slices.IndexFunc(tokens[callee:], func(t lex.Token) bool { return t.Text == "(" })
	if open < callee {
		return 0, 0, false
	}
	first = open + 1
	for i, closer := first, tokens.Closer(open); i <= closer; i++ {
		switch {
		case i == closer || tokens[i].Text == ",":
			if position--; position == 0 {
				return first, i - 1, first < i
			}
			first = i + 1
		case lex.Nesting(tokens[i].Text) > 0:
			i = max(i, tokens.Closer(i))
		}
	}
	return 0, 0, false
}
