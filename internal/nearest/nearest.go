// Package nearest finds the name that someone probably meant.
package nearest

import (
	"fmt"
	"strings"
)

// longestName bounds the work on a word that cannot be a slip of the keyboard.
const longestName = 200

// Hint ends a message about an unknown word with the valid name that is most like it.
func Hint(word string, valid []string) string {
	word = strings.ToLower(word[:min(len(word), longestName)])
	best, least := "", 0
	for _, name := range valid {
		cost := distance(word, strings.ToLower(name))
		if word != "" && strings.Contains(name, word) {
			cost = min(cost, 2)
		}
		if best == "" || cost < least || cost == least && name < best {
			best, least = name, cost
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// distance is Levenshtein's.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
