package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/source"
)

// Identity is what stays the same about a finding when the lines around it move.
type Identity struct {
	Rule, Path, Function, Subject string
	// Code is a hash of the text that the finding points at, less its white space.
	Code string
}

// Identify orders findings by place and gives each its identity and fingerprint. Pass all of
// a run's findings and filter afterwards, since findings that look alike are numbered.
func Identify(findings []finding.Finding, root string, sources *source.Files) []Result {
	results := make([]Result, len(findings))
	for i, f := range findings {
		results[i] = Result{Finding: f, Identity: Identity{
			Rule:     f.Rule,
			Path:     repositoryPath(root, f.Span.File),
			Function: f.Function,
			Subject:  f.Subject,
			Code:     hash(layoutFree(sources.File(f.Span.File).Text(f.Span))),
		}}
	}
	slices.SortStableFunc(results, func(a, b Result) int { return a.Span.Compare(b.Span) })

	seen := map[Identity]int{}
	for i := range results {
		id := results[i].Identity
		seen[id]++
		results[i].Fingerprint = hash(id.Rule, id.Path, id.Function, id.Subject, id.Code, fmt.Sprint(seen[id]))
	}
	return results
}

// layoutFree drops what a formatter changes: white space and continuation marks.
func layoutFree(code string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(code, `\`, "")), "")
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:16])
}
