package rules

import (
	"cmp"
	"fmt"

	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/rules/internal/edit"
)

// This file says what to write in the place of a needless transfer.

// adviseNoCopy is for a copy that can go, with nothing in its place.
func (n needless) adviseNoCopy() {
	site := n.e.Site
	narrower, ok := withoutCopy(site, n.e.ToDevice)
	fixSafety := safety(n.e.IsLocal && n.inactiveTest == "")
	switch {
	case site.Directive == nil:
		n.advise("remove this copy")
	case site.Caller != nil:
		n.advise("remove this call, or the part of it that copies")
	case !ok && countItems(site.Directive) == 1:
		n.advise("remove this %s", quote(site.Directive.Name))
	case !ok:
		n.advise("remove %s from this %s", n.name(), quote(site.Directive.Name))
	case !site.IsExplicit() || site.Clause.Kind != ir.Map:
		clause := n.words.dataClause(narrower, n.checker.itemText(site))
		n.advise("add '%s' to this directive", clause)
		n.offerClause(fixSafety, site.Directive, clause)
	default:
		n.advise("%s", n.remap(site, narrower))
		if !isOn(site, ir.Routine) {
			n.offerMapType(fixSafety, site, narrower)
		}
	}
}

func countItems(update *ir.Directive) (count int) {
	for _, clause := range update.Clauses {
		if clause.Kind == ir.To || clause.Kind == ir.From {
			count += len(clause.Items)
		}
	}
	return count
}

// withoutCopy returns the map type that leaves out a site's copy in one direction. It fails for an update.
func withoutCopy(site event.Site, toDevice bool) (ir.MapType, bool) {
	if site.Directive == nil || isOn(site, ir.TargetUpdate) {
		return ir.MapOmitted, false
	}
	switch written := mapTypeOrDefault(site); {
	case written == ir.MapToFrom && toDevice:
		return ir.MapFrom, true
	case written == ir.MapToFrom:
		return ir.MapTo, true
	case isOn(site, ir.TargetExitData):
		return ir.MapRelease, true
	}
	return ir.MapAlloc, true
}

func (n needless) adviseMember() {
	site, member := n.e.Site, n.e.Member
	narrower := mapTypeOrDefault(site)
	if !member.Written && narrower == ir.MapToFrom {
		narrower = ir.MapTo
	}
	clause := n.words.dataClause(narrower, member.Name)
	if site.IsExplicit() {
		n.advise("name only the member: '%s'", clause)
		n.offerText(unsafe, site.Item.Span, member.Name, "Name only "+quote(member.Name))
		return
	}
	n.advise("name only the member: add '%s' to this directive", clause)
	n.offerClause(unsafe, site.Directive, clause)
}

// region returns the data region that the finding asks for.
func (n needless) region(item string) statement { return n.dataDirective("data", n.e.Region, item) }

// dataDirective returns a directive with one data clause, for the device of the copy. The name is given
// without OpenMP's "target".
func (n needless) dataDirective(name string, t ir.MapType, item string) statement {
	d := n.e.Site.Directive
	if !isOpenACC(d) {
		name = "target " + name
	}
	name += " " + n.words.dataClause(t, item)
	if device := d.Clause(ir.Device); device != nil {
		name += " " + cmp.Or(n.checker.spelling(device.Span), "device(...)")
	}
	return pragma(d.Model, name)
}

func (n needless) adviseOutOfLoop() {
	switch e := n.e; {
	case e.Region != ir.MapOmitted:
		n.adviseRegion()
	case e.ToDevice && e.Loop.AlwaysRuns:
		n.advise("make this copy once, in the first pass of the loop or just before it")
	case e.ToDevice:
		n.advise("make this copy only in the first pass of the loop")
	case !e.Loop.KeepsCopy:
		n.advise("make this copy only in the last pass of the loop")
	case e.Loop.AlwaysRuns:
		n.advise("make this copy once, just after the loop")
	default:
		n.advise("make this copy once, just after the loop if that has made a pass")
	}
}

func (n needless) adviseRegion() {
	e, c := n.e, n.checker
	item := c.itemText(e.Site)
	region := n.region(item)
	loop, hasText := c.text(e.Loop.Test).LoopOn(e.Loop.Test)
	enter, exit := n.regionEnds(item)
	isBlock := false
	switch {
	case hasText && loop.MayUseArraysFirst():
		n.advise("keep it on the device: move the loop's initialiser before it, then write '%s' there and '%s' on each way out", enter, exit)
	case e.Loop.Escapes || hasText && loop.HasGoto():
		n.advise("keep it on the device: write '%s' before the loop and '%s' on each way out", enter, exit)
	default:
		isBlock = true
		n.advise("put the loop in a region that keeps it on the device: '%s'", region.words)
	}
	if e.Loop.Function != e.Site.Function {
		n.Help += ", in the names that " + functionName(e.Loop.Function) + " has for it"
		return
	}
	if !hasText {
		return
	}
	change, ok := loop.Enclose(region.code, e.Site.Directive.Span)
	switch {
	case !ok || e.Site.Span().Expanded:
	case !c.canRepeat(e.Site.Function, region.words, e.Site.Directive.Span, change.Span):
		n.Help += ", in names that mean the same before the loop"
	case isBlock && e.Site.Directive.Clause(ir.If) == nil:
		n.offer(unsafe, change, "Put the loop in '%s'", region.words)
	}
}

// regionEnds returns two directives that do as the region would, for a loop that cannot be a region's block.
func (n needless) regionEnds(item string) (enter, exit string) {
	first, last := ir.MapAlloc, ir.MapRelease
	if n.e.Region.HasTo() {
		first = ir.MapTo
	}
	if n.e.Region.HasFrom() {
		last = ir.MapFrom
	}
	return n.dataDirective("enter data", first, item).words, n.dataDirective("exit data", last, item).words
}

// addCautions ends the help with what the change may take away beside the copy.
func (n needless) addCautions() {
	if n.inactiveTest != "" {
		n.Help += fmt.Sprintf("; but code that is left out under '%s' names it, and may need the copy", n.inactiveTest)
	}
	switch d := n.e.Site.Directive; {
	case d == nil && !n.e.Deferred:
		n.Help += "; the call also waits for the device, so keep a wait here if the host relies on that"
	case d != nil && d.Has(ir.TargetUpdate) && cmp.Or(d.Clause(ir.Wait), d.Clause(ir.Depend)) != nil:
		n.Help += "; the directive also orders other work, so keep a wait here in its place"
	}
}

// inactiveUse returns the preprocessor's test, if any, that leaves out code which names the storage. It searches
// the function of the copy, and then the one that declares the storage.
func (c *checker) inactiveUse(e event.NeedlessTransfer) string {
	name := e.Name
	if e.Site.Directive != nil {
		name = e.Site.Variable()
	}
	test := c.inactiveMention(name, c.function(e.Function, e.At))
	if born := e.Storage.Born; test == "" && born.IsValid() {
		test = c.inactiveMention(e.Storage.Name, c.function(c.functionAt(born), born))
	}
	return test
}

// inactiveMention returns the #if or its like above the first lines of f that have a name but were not compiled.
// f may be nil.
func (s *setting) inactiveMention(name string, f *ir.Function) string {
	if f == nil || name == "" {
		return ""
	}
	isCompiled := func(group edit.Group) (found bool) {
		eachStatement(f, func(at ir.Span) { found = found || group.First <= at.Line && at.Line <= group.Last })
		return found
	}
	for _, group := range s.text(f.Span).GroupsNaming(name) {
		if f.Span.Line < group.First && group.Last < lastLine(f) && !isCompiled(group) {
			return group.Test
		}
	}
	return ""
}
