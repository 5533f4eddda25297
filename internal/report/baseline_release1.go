package report

import (
	"regexp"
	"slices"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// Release 1 gave all the faults behind one directive of a wrapper one finding, inside the wrapper. Today
// each has its own, at the user's call. An entry of such a baseline covers those that it shows.

// shown is what a release 1 entry shows of its faults.
type shown struct {
	// faults holds the place at which each goes wrong, and trace the steps to the first.
	faults, trace []shownPlace
	// isCutShort says that it has as many related places as fitted, so that it may stand for more faults.
	isCutShort bool
}

type shownPlace struct {
	path string
	line int32
	// name is the storage that its message speaks of, or "".
	name string
}

// release1Related is the most related places that release 1 wrote.
const release1Related = 11

var (
	quotedName = regexp.MustCompile(`'([A-Za-z_][\w.>-]*)`)
	// otherFault matches how release 1 worded the related place of a further fault.
	otherFault = regexp.MustCompile(`\b(also|too|either)\b`)
)

func nameIn(message string) string {
	if match := quotedName.FindStringSubmatch(message); match != nil {
		return match[1]
	}
	return ""
}

// withoutShown returns the results that no release 1 entry shows. One that is shown at its very line
// comes first, then one whose lines have moved.
func (b Baseline) withoutShown(results []Result, root string) []Result {
	left := map[*shown][]shownPlace{}
	for _, e := range b {
		if e.shown != nil {
			left[e.shown] = slices.Clone(e.shown.faults)
		}
	}
	for _, exactly := range [...]bool{true, false} {
		results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool {
			return r.Inner != nil && slices.ContainsFunc(b, func(e Entry) bool {
				inner := r.innerIdentity
				if e.shown == nil || e.Rule != inner.Rule || e.Path != inner.Path || e.Code != inner.Code && e.Function != inner.Function {
					return false
				}
				i := slices.IndexFunc(left[e.shown], func(p shownPlace) bool { return e.shown.isAt(p, r, root, exactly) })
				if i >= 0 {
					left[e.shown] = slices.Delete(left[e.shown], i, i+1)
				}
				return i >= 0 || !exactly && e.shown.isCutShort
			})
		})
	}
	return results
}

// isAt reports whether one of its faults is a result's.
func (s *shown) isAt(p shownPlace, r Result, root string, exactly bool) bool {
	isSame := func(p shownPlace, span ir.Span) bool {
		return p.path == repositoryPath(root, span.File) && p.line == span.Line
	}
	i := slices.IndexFunc(r.Steps, func(step finding.Step) bool { return step.Faulty })
	if i < 0 || r.Steps[i].Span == r.Inner.Span {
		// It goes wrong in the wrapper, so only the call tells it from others.
		return !exactly || slices.ContainsFunc(s.trace, func(step shownPlace) bool { return isSame(step, r.Span) })
	}
	return (p.name == "" || p.name == nameIn(r.Steps[i].Message)) && (!exactly || isSame(p, r.Steps[i].Span))
}
