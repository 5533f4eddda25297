// Package journal builds the event log of one program.
//
// Many paths pass the same fault, so a caller asks IsNew before it describes one. The journal also
// gathers what each directive did, how far each kernel and transfer was checked, and where a bound
// dropped work. Nothing in it ever changes what a path does.
package journal

import (
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Journal is a log that is being written.
type Journal struct {
	Log event.Log
	// Coverage becomes Log.Offloads when the run ends.
	Coverage Coverage

	seen    map[Key]bool
	effects map[effectKey]int
	cutoffs map[event.Cutoff]bool
	// formulas saves spelling an item's size on each of its executions.
	formulas map[*ir.Item]string
}

// New returns an empty journal.
func New() *Journal {
	return &Journal{
		Coverage: newCoverage(), seen: map[Key]bool{}, effects: map[effectKey]int{}, cutoffs: map[event.Cutoff]bool{}, formulas: map[*ir.Item]string{},
	}
}

// Kind names a list of the log.
type Kind uint8

// The kinds.
const (
	BadRead Kind = iota
	LostWrite
	Overrun
	StrayAccess
	UnmappedAccess
	Overlap
	Absence
	MappedDeath
	KeptReference
	WrongSpace
	DeviceLeak
	LinkOffset
	PendingDeath
	HostConflict
	Race
	ConcurrentMap
	LateOffload
	FreedUse
)

// Key is what makes two events the same. All but Kind and At may be zero.
type Key struct {
	Kind      Kind
	At, Other ir.Span
	// Call is that of the wrapper in which the event's site lies.
	Call ir.Span
	Name string
	// Variant tells apart the events of one kind that rules treat differently.
	Variant uint16
	// Doubtful says that the event needs related tests to differ.
	Doubtful bool
}

// IsNew marks a key as seen, and reports whether it was not before.
func (j *Journal) IsNew(key Key) bool {
	seen := j.seen[key]
	j.seen[key] = true
	return !seen
}

// Has reports whether a key has been seen.
func (j *Journal) Has(key Key) bool { return j.seen[key] }

// Cutoff notes that a bound dropped work in a function.
func (j *Journal) Cutoff(f *ir.Function, bound event.Bound) {
	if !j.HasCutoff(f, bound) {
		j.cutoffs[cutoffOf(f, bound)] = true
		j.Log.Cutoffs = append(j.Log.Cutoffs, cutoffOf(f, bound))
	}
}

// HasCutoff reports whether Cutoff has been called for a function and a bound.
func (j *Journal) HasCutoff(f *ir.Function, bound event.Bound) bool {
	return j.cutoffs[cutoffOf(f, bound)]
}

func cutoffOf(f *ir.Function, bound event.Bound) event.Cutoff {
	return event.Cutoff{Function: f.Callee.Name, Span: f.Span, Bound: bound}
}

type effectKey struct {
	directive ir.Span
	name      string
	captured  bool
}

// Effect adds to what a directive was seen to do to the storage of a site.
func (j *Journal) Effect(site event.Site, actions event.Actions) {
	if site.Name != "" {
		j.effectAt(site).Actions |= actions
	}
}

// Request is the copies that one execution of a site asks for.
type Request struct {
	To, From, Always bool
	// Bytes is 0 unless it is a constant.
	Bytes int64
	// InParts says that the site stands for other storage than it spells, as with a mapper.
	InParts bool
}

// Request adds to the copies that a site was seen to ask for.
func (j *Journal) Request(site event.Site, r Request) {
	if site.Name == "" {
		return
	}
	e, asked := j.effectAt(site), event.Copying{Asked: true, Always: r.Always}
	if !r.InParts {
		asked.Bytes, asked.Formula = max(r.Bytes, 0), j.formulaOf(site)
	}
	if r.To {
		e.ToDevice = e.ToDevice.Merge(asked)
	}
	if r.From {
		e.ToHost = e.ToHost.Merge(asked)
	}
}

func (j *Journal) formulaOf(site event.Site) string {
	formula, ok := j.formulas[site.Item]
	if !ok {
		formula = site.SizeFormula()
		j.formulas[site.Item] = formula
	}
	return formula
}

func (j *Journal) effectAt(site event.Site) *event.Effect {
	key := effectKey{site.Directive.Span, site.Name, site.Captured}
	i, ok := j.effects[key]
	if !ok {
		i, j.effects[key] = len(j.Log.Effects), len(j.Log.Effects)
		j.Log.Effects = append(j.Log.Effects, event.EffectAt(site))
	}
	return &j.Log.Effects[i]
}
