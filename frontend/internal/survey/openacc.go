package survey

import (
	"slices"
	"strings"

	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

func describeOpenACC(directive lex.Tokens, span ir.Span, state ir.PragmaState) ir.Pragma {
	return ir.Pragma{
		Model: ir.OpenACC, Span: span, State: state,
		Name: acc.Name(directive), Offload: acc.IsOffload(directive), Declarative: acc.IsDeclarative(directive),
	}
}

// compiledOpenACC describes a pragma that starts with "acc".
func compiledOpenACC(piece align.Piece, file *lex.File) ir.Pragma {
	directive := piece.Tokens[1:]
	pragma := describeOpenACC(directive, piece.Span, ir.Active)
	d, err := acc.Parse(directive)
	if err != nil || len(directive) == 0 {
		return pragma
	}
	if pragma.Name != "" {
		if fault := cutOff(piece, file, d.Extra, acc.IsClause); fault.IsValid() {
			pragma.State, pragma.Fault = ir.CutOff, fault
		}
		return pragma
	}
	meant, length := meantDirective(directive)
	// "region" is PGI's from before OpenACC.
	if meant != "" || hasDataClause(directive) || directive.HasPrefix("region") {
		pragma.State, pragma.Name, pragma.Fault = ir.MisspeltTarget, meant, directive[:length].Span()
		pragma.Offload, pragma.Declarative = !slices.Contains([]string{"loop", "cache", "atomic", "init"}, meant), false
	}
	return pragma
}

// meantDirective returns what the first tokens should read, if they are a typo away from a directive's name, and their number.
func meantDirective(tokens lex.Tokens) (name string, length int) {
	if tokens.HasPrefix("host", "data") {
		return "host_data", 2
	}
	word := strings.ToLower(tokens[0].Text)
	joined := strings.NewReplacer("_", "", " ", "")
	for _, name := range append(acc.Names(), "enter", "exit") {
		// Short words are a typo away from too many others.
		const shortest = 4
		if joined.Replace(word) == joined.Replace(name) || len(name) >= shortest && !acc.IsKeyword(word) && resembles(word, name) {
			return name, 1
		}
	}
	return "", 1
}

func hasDataClause(tokens lex.Tokens) bool {
	for i := range tokens {
		if acc.IsDataClause(tokens[i:]) {
			return true
		}
	}
	return false
}

// resemblesAcc reports whether a word is "acc" or "openacc" in another case, or "acc" with a typo.
func resemblesAcc(word string) bool {
	word = strings.ToLower(word)
	return word == "openacc" || word == "open_acc" || word != "gcc" && word != "icc" && resembles(word, "acc")
}

// lacksAcc leaves alone the pragmas of the same names that compilers have of their own, such as Intel's
// "parallel always" and "loop count". OpenMP has "parallel loop" too, so that counts only where OpenACC is on.
func lacksAcc(tokens lex.Tokens, isOn bool) bool {
	if _, err := acc.Parse(tokens); err != nil || !acc.IsOffload(tokens) {
		return false
	}
	switch acc.Name(tokens) {
	case "kernels", "kernels loop", "serial loop", "host_data":
		return true
	case "parallel loop":
		return isOn || hasDataClause(tokens)
	case "routine":
		return slices.ContainsFunc(tokens, func(t lex.Token) bool { return slices.Contains([]string{"seq", "gang", "worker", "vector"}, t.Text) })
	case "update":
		return tokens.At(2) == "(" && slices.Contains([]string{"self", "host", "device"}, tokens.At(1))
	}
	return hasDataClause(tokens)
}
