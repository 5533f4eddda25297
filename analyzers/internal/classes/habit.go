package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file finds how a library's entries keep the two copies of a class in step.

// entries returns the roots that a library's user may call and that lead to a use of the class.
func (c *Census) entries(k *class) []*survey.Activation {
	o := k.ordered()
	if o.entries == nil {
		o.entries = []*survey.Activation{}
		for _, a := range c.survey.Roots {
			if o.steps[a] != nil && isCallableByUser(a) {
				o.entries = append(o.entries, a)
			}
		}
	}
	return o.entries
}

func isCallableByUser(root *survey.Activation) bool {
	return root.Reachable && root.Function.Role == ir.Ordinary
}

func (k *class) mayBeFetchedFirst() bool {
	const needed = survey.DeviceWrite | survey.Fetch | survey.HostRead
	return k.done&needed == needed && len(k.names) <= maxHolders && !k.indirect
}

func (k *class) mayBeSentAfter() bool {
	const needed = survey.HostWrite | survey.Send
	return k.done&needed == needed && k.done&(survey.DeviceRead|survey.DeviceWrite) != 0 && len(k.names) <= maxHolders && !k.indirect
}

// leavesNewer returns a write after which some entry returns with that side's copy newer, or nil.
func (c *Census) leavesNewer(k *class, writer side) *sighting {
	for _, entry := range c.entries(k) {
		if r := k.ordered().run(entry, state{mapped: true}); r.end.newer == writer {
			return r.write
		}
	}
	return nil
}

// leavesCopyingToCaller reports whether the library has a function that only copies the class in
// some direction, which its user may be meant to call, or a user in sight makes such a copy itself.
func (c *Census) leavesCopyingToCaller(k *class, direction survey.Action) bool {
	if slices.ContainsFunc(k.find(direction, 0), func(u *survey.Use) bool { return !c.flow.IsLibraryCode(u.In.Function) }) {
		return true
	}
	o := k.ordered()
	for a := range o.steps {
		f, does := a.Function, o.actions(a)&^(survey.Map|survey.Claim)
		isHelper := f.Internal || f.Private || k.name != nil && a.IsGiven(k.name) && f.Callee.Method && len(a.Callers) > 0
		if !isHelper && does&direction != 0 && does&^(survey.Send|survey.Fetch|survey.HandOut) == 0 {
			return true
		}
	}
	return false
}

// fetchesFirst returns the evidence that entries are meant to fetch the class before they read it, or nil.
func (c *Census) fetchesFirst(k *class) []event.Step {
	if !k.mayBeFetchedFirst() {
		return nil
	}
	write := c.leavesNewer(k, device)
	if write == nil || c.leavesCopyingToCaller(k, survey.Fetch) {
		return nil
	}
	o := k.ordered()
	for _, entry := range c.entries(k) {
		// One that fetches what its own kernel wrote says nothing of what the others leave.
		if o.actions(entry)&(survey.HostRead|survey.DeviceWrite) == survey.HostRead && len(o.readsAsFound(entry, host)) == 0 {
			if fetch := o.first(entry, survey.Fetch); fetch != nil {
				return []event.Step{write.cite(event.DeviceWrote), sight(fetch).cite(event.CopiedToHost)}
			}
		}
	}
	return nil
}

// sendsAfter returns the evidence that entries are meant to send the class after they write it, or nil.
func (c *Census) sendsAfter(k *class) []event.Step {
	if !k.mayBeSentAfter() {
		return nil
	}
	o := k.ordered()
	var relies, send *survey.Use
	for _, entry := range c.entries(k) {
		does := o.actions(entry)
		if does&survey.Send == 0 && relies == nil {
			relies = o.first(entry, survey.DeviceRead|survey.DeviceWrite)
		}
		isSetter := does&survey.HostWrite != 0 && does&(survey.DeviceRead|survey.DeviceWrite) == 0
		if isSetter && send == nil && o.run(entry, state{mapped: true}).end.newer != host {
			send = o.first(entry, survey.Send)
		}
	}
	if relies == nil || send == nil || c.leavesCopyingToCaller(k, survey.Send) {
		return nil
	}
	return []event.Step{sight(send).cite(event.CopiedToDevice), sight(relies).cite(event.DeviceUsed)}
}

// first returns the first use with any of some actions that an activation is sure to lead to, or nil.
func (o *order) first(a *survey.Activation, some survey.Action) *survey.Use {
	seen := map[*survey.Activation]bool{}
	var search func(*survey.Activation) *survey.Use
	search = func(a *survey.Activation) *survey.Use {
		if seen[a] || o.actions(a)&some == 0 {
			return nil
		}
		seen[a] = true
		for _, s := range o.steps[a] {
			if s.use == nil {
				if found := search(s.Step().Callee); found != nil {
					return found
				}
			} else if s.use.Action&some != 0 && !s.use.Has(survey.Uncertain|survey.IfCounted|survey.Initial) {
				return s.use
			}
		}
		return nil
	}
	return search(a)
}

func (s *sighting) cite(kind event.StepKind) event.Step {
	if s.Site != nil {
		return event.Cite(kind, s.at, s.Site.Name)
	}
	return event.Cite(kind, s.at, s.name)
}

// basis describes the class as the ground of a fault.
func (k *class) basis(ground event.Ground, evidence ...event.Step) *event.Basis {
	b := &event.Basis{Ground: ground, Evidence: evidence}
	if k.name == nil {
		return b
	}
	switch root := k.name.Root(); {
	case root.Kind == place.Member:
		b.Names = []string{root.Name}
	case root.Kind == place.AnyInstance:
		b.Names = []string{root.Owner.Name}
	case !root.Global.Internal:
		b.Names = []string{root.Name}
	}
	b.Class = k.name.String()
	return b
}

// citeMapping returns the first directive that enters the class, if any does.
func (k *class) citeMapping() []event.Step {
	for _, u := range k.find(survey.Enter, 0) {
		return []event.Step{sight(u).cite(event.MappedElsewhere)}
	}
	return nil
}
