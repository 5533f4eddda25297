package mutate

import (
	"regexp"
	"slices"
	"strings"
)

var (
	kernelHead  = regexp.MustCompile(`\b__global__\b[^{;]*\{`)
	globalIndex = regexp.MustCompile(`\b(\w+)\s*=[^;=]*?(?:\bblockIdx\b[^;=]*?\bthreadIdx\b|\bthreadIdx\b[^;=]*?\bblockIdx\b)`)
	testKeyword = regexp.MustCompile(`\b(if|for|while)\s*\(`)
	upperBound  = regexp.MustCompile(`(?:^|&&|\|\||;)[\s(]*(\w+)\s*(<|>=)[^<=]`)
)

// guards edits the tests of a kernel that compare a thread's index in the grid with an upper bound.
func (e *cudaEditor) guards() {
	for _, head := range kernelHead.FindAllStringIndex(e.code.text, -1) {
		body := e.code.slice(head[1], closer(e.code.text, head[1]-1))
		var indices []string
		for _, match := range globalIndex.FindAllStringSubmatch(body.text, -1) {
			indices = append(indices, match[1])
		}
		for _, at := range testKeyword.FindAllStringSubmatchIndex(body.text, -1) {
			test := body.slice(at[1], closer(body.text, at[1]-1))
			for _, bound := range upperBound.FindAllStringSubmatchIndex(test.text, -1) {
				if slices.Contains(indices, test.text[bound[2]:bound[3]]) {
					e.guard(test.slice(bound[2], bound[5]+operandLength(test.text[bound[5]:])).trimmed(), bound[4]-bound[2], body.text[at[2]:at[3]] == "if")
				}
			}
		}
	}
}

// guard edits a comparison whose operator is at the given offset. A loop is not made endless.
func (e *cudaEditor) guard(comparison span, operator int, mayDrop bool) {
	index := comparison.text[:operator]
	loosened, dropped := index+"<="+comparison.text[operator+1:], "true"
	if limit, excludes := strings.CutPrefix(comparison.text[operator:], ">="); excludes {
		loosened, dropped = index+">"+limit, "false"
	}
	e.add(LoosenGuard, comparison, loosened)
	if mayDrop {
		e.add(DropGuard, comparison, dropped)
	}
}

// operandLength says how much of text is the right side of a comparison.
func operandLength(text string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '(' || text[i] == '[':
			i = closer(text, i)
		case text[i] == ')' || text[i] == ';' || strings.HasPrefix(text[i:], "&&") || strings.HasPrefix(text[i:], "||"):
			return i
		}
	}
	return len(text)
}
