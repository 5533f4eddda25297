package report

import (
	"regexp"
	"slices"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// This file keeps the baselines of release 1 valid. Such a baseline has one finding, inside a wrapper, for all the
// faults behind one of its directives, while a run has one at each of the user's calls. So an entry excuses each
// fault that its steps or related places show.

// release1Finding is what an entry of release 1 shows of its faults.
type release1Finding struct {
	// faults holds the place at which each goes wrong, and trace the steps to the first.
	faults, trace []loggedPlace
	// isCutShort says that it has as many related places as fitted, so that it may stand for more faults.
	isCutShort bool
}

type loggedPlace struct {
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

// withoutRelease1Faults returns the results that no entry of release 1 shows. It first pairs those that are
// still on their lines, and then those that have moved.
func (b Baseline) withoutRelease1Faults(results []Result, root string) []Result {
	left := map[*release1Finding][]loggedPlace{}
	for _, e := range b {
		if e.release1 != nil {
			left[e.release1] = slices.Clone(e.release1.faults)
		}
	}
	for _, exactly := range [...]bool{true, false} {
		results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool {
			return r.Inner != nil && slices.ContainsFunc(b, func(e Entry) bool {
				inner := r.innerIdentity
				if e.release1 == nil || e.Rule != inner.Rule || e.Path != inner.Path || e.Code != inner.Code && e.Function != inner.Function {
					return false
				}
				i := slices.IndexFunc(left[e.release1], func(p loggedPlace) bool { return e.release1.matches(p, r, root, exactly) })
				if i >= 0 {
					left[e.release1] = slices.Delete(left[e.release1], i, i+1)
				}
				return i >= 0 || !exactly && e.release1.isCutShort
			})
		})
	}
	return results
}

// matches reports whether the fault at p is that of a result. With exactly, it must be on the same line.
func (f *release1Finding) matches(p loggedPlace, r Result, root string, exactly bool) bool {
	isSame := func(p loggedPlace, span ir.Span) bool {
		return p.path == repositoryPath(root, span.File) && p.line == span.Line
	}
	i := slices.IndexFunc(r.Steps, func(step finding.Step) bool { return step.Faulty })
	if i < 0 || r.Steps[i].Span == r.Inner.Span {
		// It goes wrong in the wrapper, so only the call tells it from others.
		return !exactly || slices.ContainsFunc(f.trace, func(step loggedPlace) bool { return isSame(step, r.Span) })
	}
	return (p.name == "" || p.name == nameIn(r.Steps[i].Message)) && (!exactly || isSame(p, r.Steps[i].Span))
}
