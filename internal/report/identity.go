package report

import (
	"cmp"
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
	identify := func(rule string, at finding.Place) Identity {
		code := hash(layoutFree(sources.File(at.Span.File).Text(at.Span)))
		return Identity{Rule: rule, Path: repositoryPath(root, at.Span.File), Function: at.Function, Subject: at.Subject, Code: code}
	}
	results := make([]Result, len(findings))
	for i, f := range findings {
		own := finding.Place{Span: f.Span, Function: f.Function, Subject: f.Subject}
		results[i] = Result{Finding: f, Identity: identify(f.Rule, own), innerIdentity: identify(f.Rule, *cmp.Or(f.Inner, &own))}
	}
	slices.SortStableFunc(results, func(a, b Result) int { return a.Span.Compare(b.Span) })
	inner, own := numbering{}, numbering{}
	for i, r := range results {
		results[i].Fingerprint, results[i].FinerFingerprint = inner.next(r.innerIdentity), own.next(r.Identity)
	}
	return results
}

// numbering counts the findings that look alike.
type numbering map[Identity]int

// next returns the fingerprint of one more finding.
func (seen numbering) next(id Identity) string {
	seen[id]++
	return hash(id.Rule, id.Path, id.Function, id.Subject, id.Code, fmt.Sprint(seen[id]))
}

// layoutFree drops what a formatter changes: white space and continuation marks.
func layoutFree(code string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(code, `\`, "")), "")
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:16])
}
