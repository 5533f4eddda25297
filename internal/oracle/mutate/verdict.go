package mutate

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const runsPerProgram = 3

var number = regexp.MustCompile(`[ \t]*[-+]?(0x[[:xdigit:]]+|\d[\d.]*(e[-+]?\d+)?)`)

var faultSummary = regexp.MustCompile(`(?m)^SUMMARY: ([^\n]*?)(?: \(|$)`)

// A behaviour is what one run showed.
type behaviour struct {
	Status   int
	TimedOut bool
	Output   string // a digest of standard output
	Words    string // a digest of the same without its numbers, which may be times or addresses
	Fault    string // what the mock runtime or the sanitizer stopped it for
}

func faultIn(stderr string) string {
	if match := faultSummary.FindStringSubmatch(stderr); match != nil {
		return strings.TrimSpace(match[1])
	}
	return ""
}

// symptom describes a run that went wrong.
func (b behaviour) symptom() string {
	switch {
	case b.Fault != "":
		return b.Fault
	case !succeeded(b):
		return fmt.Sprint("the program ends with status ", b.Status)
	}
	return "the output changes"
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:8])
}

// A reference is the runs of an unchanged subject.
type reference []behaviour

func succeeded(b behaviour) bool { return b.Status == 0 }

func (r reference) usable() bool { return len(r) == runsPerProgram && succeeded(r[len(r)-1]) }

// contradicts compares b with the reference in all that the reference's own runs agree on.
func (r reference) contradicts(b behaviour) bool {
	differs := func(part func(behaviour) string) bool {
		steady := !slices.ContainsFunc(r, func(run behaviour) bool { return part(run) != part(r[0]) })
		return steady && part(b) != part(r[0])
	}
	return !b.TimedOut && (!succeeded(b) ||
		differs(func(b behaviour) string { return b.Output }) ||
		differs(func(b behaviour) string { return b.Words }))
}

// refutes holds when every one of a full set of runs went wrong.
func (r reference) refutes(runs []behaviour) bool {
	return len(runs) == runsPerProgram && r.contradicts(runs[len(runs)-1])
}

// confirms holds when the runs show nothing wrong.
func (r reference) confirms(runs []behaviour) bool {
	return len(runs) == 1 && !runs[0].TimedOut && !r.contradicts(runs[0])
}
