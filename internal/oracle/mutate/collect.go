// Package mutate plants mistakes in correct programs, keeps those that a real offload runtime shows
// to be wrong, and counts how many of them omplint finds.
package mutate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"omplint/internal/oracle/device"
)

// A Sample says which mutants to try. The choice depends on nothing else, least of all on omplint.
type Sample struct {
	Seed       uint64
	Want       int      // stop at this many wrong mutants
	PerProgram int      // if set, try at most this many of one program, so that large programs do not decide the figure
	Operators  []string // if any, try only their mutants
}

// A Collection is the mutants that the runtime showed to be wrong.
type Collection struct {
	Wrong    []Mutant
	Right    []Mutant // those that were tried on the way and behave as the unchanged program does
	Tried    int      // mutants that were handed to the compiler
	Unusable []Unusable
}

// An Unusable program does not build or succeed even when unchanged.
type Unusable struct {
	Subject *Subject
	Reason  string
}

// Collect builds and runs mutants in the sample's order, and notes each wrong one on progress.
func Collect(ctx context.Context, dev *device.Device, subjects []*Subject, sample Sample, conditions Conditions, progress io.Writer) (*Collection, error) {
	o, err := newObserver(dev, conditions)
	if err != nil {
		return nil, err
	}
	defer o.close()
	c := &Collection{}
	references := map[*Subject]reference{}
	for _, m := range sample.order(subjects) {
		if len(c.Wrong) == sample.Want {
			break
		}
		ref, known := references[m.Subject]
		if !known {
			seen, err := o.observeUnchanged(ctx, m.Subject)
			if err != nil {
				return nil, err
			}
			ref = seen.Runs
			if references[m.Subject] = ref; !ref.usable() {
				c.Unusable = append(c.Unusable, Unusable{m.Subject, seen.trouble()})
			}
		}
		if !ref.usable() || !slices.ContainsFunc(m.Subject.sources(), m.changes) {
			continue
		}
		seen, err := o.observeMutant(ctx, m, ref)
		if err != nil {
			return nil, err
		}
		if c.Tried++; ref.refutes(seen.Runs) {
			m.Symptom = seen.trouble()
			c.Wrong = append(c.Wrong, m)
			_, _ = fmt.Fprintf(progress, "wrong %d of %d tried: %s\n", len(c.Wrong), c.Tried, m)
		} else if ref.confirms(seen.Runs) {
			c.Right = append(c.Right, m)
		}
	}
	return c, nil
}

// order ranks mutants by a hash, so that adding a subject does not reshuffle the others.
func (s Sample) order(subjects []*Subject) []Mutant {
	shuffle := func(mutants []Mutant, salt string) {
		rank := make(map[Mutant]string, len(mutants))
		for _, m := range mutants {
			rank[m] = digest(fmt.Sprint(s.Seed, salt, m, m.old.start))
		}
		slices.SortStableFunc(mutants, func(a, b Mutant) int { return cmp.Compare(rank[a], rank[b]) })
	}
	var all []Mutant
	for _, subject := range subjects {
		mutants := slices.DeleteFunc(subject.mutants(), func(m Mutant) bool {
			return len(s.Operators) > 0 && !slices.Contains(s.Operators, string(m.Operator))
		})
		shuffle(mutants, "within")
		if subject.isCUDA() {
			takeTurns(mutants)
		}
		if s.PerProgram > 0 {
			mutants = mutants[:min(len(mutants), s.PerProgram)]
		}
		all = append(all, mutants...)
	}
	shuffle(all, "across")
	return all
}

// takeTurns moves one mutant of each operator to the front, then a second of each, and so on.
// Otherwise the many edits of each copy and free would crowd out those of kernels and streams.
func takeTurns(mutants []Mutant) {
	turn, taken := make(map[Mutant]int, len(mutants)), map[Operator]int{}
	for _, m := range mutants {
		turn[m] = taken[m.Operator]
		taken[m.Operator]++
	}
	slices.SortStableFunc(mutants, func(a, b Mutant) int { return cmp.Compare(turn[a], turn[b]) })
}
