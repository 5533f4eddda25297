package mutate

import (
	"regexp"
	"strings"
)

var (
	runtimeCall   = regexp.MustCompile(`\b(cuda[A-Z]\w*)\s*\(`)
	launchBracket = regexp.MustCompile(`(?s)<<\s*<([^;]*?)>>\s*>[\s\\]*\(`)
	directiveLine = regexp.MustCompile(`(?m)^[ \t]*#(?:\\\r?\n|[^\n])*`)
	calleeName    = regexp.MustCompile(`(?:\w|::|\.|->|\s*##\s*)*$`)
	continuation  = regexp.MustCompile(`^\s*(?:else\b|catch\b|[;,)])`)
)

// A call is a call of the runtime, or a launch.
type call struct {
	span
	name          span
	configuration span // between <<< and >>>
	arguments     []span
}

// callAt reads the call whose name is at [from, to) and whose arguments open at open.
func (s span) callAt(from, to, open int) (call, bool) {
	end := closer(s.text, open)
	if end == len(s.text) {
		return call{}, false
	}
	return call{span: s.slice(from, end+1), name: s.slice(from, to), arguments: s.slice(open+1, end).split(',')}, true
}

func (s span) runtimeCalls() []call {
	var calls []call
	for _, at := range runtimeCall.FindAllStringSubmatchIndex(s.text, -1) {
		if c, ok := s.callAt(at[2], at[3], at[1]-1); ok {
			calls = append(calls, c)
		}
	}
	return calls
}

func (s span) launches() []call {
	var calls []call
	for _, at := range launchBracket.FindAllStringSubmatchIndex(s.text, -1) {
		before := strings.TrimRight(s.text[:at[0]], blank)
		if c, ok := s.callAt(calleeStart(before), len(before), at[1]-1); ok {
			c.configuration = s.slice(at[2], at[3])
			calls = append(calls, c)
		}
	}
	return calls
}

// calleeStart finds where the kernel that ends text begins, as in ns::k<T, 4>, table[i] or (*pointer).
func calleeStart(text string) int {
	for _, pair := range []string{"()", "[]", "<>"} {
		if strings.HasSuffix(text, pair[1:]) {
			if text = text[:opener(text, len(text), pair)]; pair == "()" {
				return len(text)
			}
			text = strings.TrimRight(text, blank)
		}
	}
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return len(text) - len(calleeName.FindString(line))
}

// opener is the index of the bracket of pair that matches the last one before end, or 0.
func opener(text string, end int, pair string) int {
	depth := 0
	for i := end - 1; i > 0; i-- {
		switch text[i] {
		case pair[1]:
			depth++
		case pair[0]:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}

// statementsBefore lists the statements of the innermost block around offset that end before it.
// s is a whole file.
func (s span) statementsBefore(offset int) []span {
	text := directiveLine.ReplaceAllStringFunc(s.text, erase)[:offset]
	from := opener(text+"}", offset+1, "{}") + 1
	var statements []span
	for i := from; i < len(text); i++ {
		if strings.IndexByte("([{", text[i]) >= 0 {
			i = closer(text, i)
		}
		if i < len(text) && (text[i] == ';' || text[i] == '}') && !continuation.MatchString(text[i+1:]) {
			statements = append(statements, span{from, text[from : i+1]}.trimmed())
			from = i + 1
		}
	}
	return statements
}

func mentions(text, expression string) bool {
	return regexp.MustCompile(`(?:^|\W)` + regexp.QuoteMeta(expression) + `(?:\W|$)`).MatchString(text)
}
