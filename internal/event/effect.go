package event

import (
	"slices"

	"omplint/internal/ir"
)

// Effect is all that a directive was seen to do to one variable or section.
type Effect struct {
	Directive ir.Span
	Model     ir.Model
	Name      string
	// Clause is the first clause that names it, as written, unless it is Implicit.
	Clause   string
	Implicit bool
	// Captured says that the directive has the variable through a lambda that it uses.
	Captured bool
	Actions  Actions
	// ToDevice and ToHost are the copies that a kernel asks for. Actions says whether they are made.
	ToDevice, ToHost Copying
}

// Copying is the copy that an item asks for in one direction, gathered over all executions.
type Copying struct {
	Asked bool
	// Always says that it is made even if the storage is present.
	Always bool
	// Bytes is 0 unless it is one constant each time.
	Bytes int64
	// Formula is the bytes in the item's own words, such as "8 * n". It may be empty.
	Formula string
}

// Merge returns what holds of both executions.
func (c Copying) Merge(other Copying) Copying {
	switch {
	case !c.Asked:
		return other
	case !other.Asked:
		return c
	}
	c.Always = c.Always && other.Always
	if c.Bytes != other.Bytes {
		c.Bytes = 0
	}
	if c.Formula != other.Formula {
		c.Formula = ""
	}
	return c
}

// Actions is a set of things that a directive does, gathered over all paths and callers.
type Actions uint16

// The actions.
const (
	Allocates Actions = 1 << iota
	CopiesToDevice
	OnlyCounts
	CopiesToHost
	Removes
	PassesByValue
	Translates // a pointer is replaced by the device's address
	FindsNothing
	RunsOnHost
	Undetermined
	Privatises         // the region has a variable of its own, with no value
	KeepsHostAddress   // a pointer is passed in with no translation
	TakesDeviceAddress // the address is the device's already
	TranslatesIfMapped // a lambda's pointer, whose target is not looked up
	SharesMemory       // memory is unified
	StaysResident      // the entry has no count, like that of a declare target variable
)

// EffectAt returns the Effect of a site, with no actions yet.
func EffectAt(site Site) Effect {
	e := Effect{Directive: site.Directive.Span, Model: site.Directive.Model, Name: site.Name, Implicit: !site.IsExplicit(), Captured: site.Captured}
	if site.IsExplicit() && site.Clause != nil {
		e.Clause = site.Clause.Name
	}
	return e
}

// MergeEffects gives one effect for each variable of a directive, whatever the number of programs and
// configurations that hold it. The implicit ones come after the written ones, and the captures last.
func MergeEffects(effects []Effect) []Effect {
	var written, implicit, captured []Effect
	for _, effect := range effects {
		list := &written
		if effect.Captured {
			list = &captured
		} else if effect.Implicit {
			list = &implicit
		}
		i := slices.IndexFunc(*list, func(e Effect) bool { return e.Name == effect.Name })
		if i < 0 {
			*list = append(*list, effect)
			continue
		}
		e := &(*list)[i]
		e.Actions, e.ToDevice, e.ToHost = e.Actions|effect.Actions, e.ToDevice.Merge(effect.ToDevice), e.ToHost.Merge(effect.ToHost)
	}
	return slices.Concat(written, implicit, captured)
}
