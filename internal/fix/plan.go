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
	type function struct{ file, name string }
	waitIn := map[function]int{} // the index in fixes of each function's wait
	for _, f := range findings {
		fix, ok := firstSafe(f, sources)
		if !ok {
			continue
		}
		key := function{fix.Edits[0].Span.File, f.Function}
		switch i, hasWait := waitIn[key]; {
		case !fix.Waits:
			fixes = append(fixes, fix)
		case !hasWait:
			waitIn[key] = len(fixes)
			fixes = append(fixes, fix)
		case byPlace(fix.Edits[0], fixes[i].Edits[0]) < 0:
			fixes[i] = fix
		}
	}
	return fixes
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
