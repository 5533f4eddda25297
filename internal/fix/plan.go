package fix

import (
	"slices"

	"omplint/internal/finding"
	"omplint/internal/source"
)

// Plan is a set of safe fixes that can be made together.
type Plan struct {
	// Edits are in order of place, and do not collide.
	Edits []finding.Edit
}

// Choose takes the first safe fix of each finding, whole or not at all. One that collides with
// an earlier fix, as a repeated fix does, is left for an analysis of the edited text. So is each wait in
// a function but the first, which may well make the others needless.
func Choose(findings []finding.Finding, sources *source.Files) Plan {
	return combine(safeFixes(findings, sources))
}

func safeFixes(findings []finding.Finding, sources *source.Files) []finding.Fix {
	var fixes []finding.Fix
	chosen := map[remedy]int{}
	for _, f := range findings {
		fix, ok := firstSafe(f, sources)
		if !ok {
			continue
		}
		key := remedy{fix.Edits[0].Span.File, f.Function, fix.Waits}
		if i, repeated := chosen[key]; !repeated || !key.waits {
			chosen[key], fixes = len(fixes), append(fixes, fix)
		} else if byPlace(fix.Edits[0], fixes[i].Edits[0]) < 0 {
			fixes[i] = fix
		}
	}
	return fixes
}

// remedy is the function that a fix mends, and whether it does so by a wait.
type remedy struct {
	file, function string
	waits          bool
}

func firstSafe(f finding.Finding, sources *source.Files) (finding.Fix, bool) {
	for _, fix := range f.Fixes {
		if fix.Safe && Editable(fix, sources) {
			return fix, true
		}
	}
	return finding.Fix{}, false
}

func combine(fixes []finding.Fix) Plan {
	var plan Plan
	for _, fix := range fixes {
		if !plan.collides(fix) {
			plan.Edits = append(plan.Edits, fix.Edits...)
		}
	}
	slices.SortFunc(plan.Edits, byPlace)
	return plan
}

func (p *Plan) collides(fix finding.Fix) bool {
	for _, edit := range fix.Edits {
		if slices.ContainsFunc(p.Edits, func(e finding.Edit) bool { return collide(e.Span, edit.Span) }) {
			return true
		}
	}
	return false
}
