package classes

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// maxHolders is the most members and globals that may lead to a class whose reads and writes are
// still taken to go to the same storage.
const maxHolders = 4

// checkCopies logs the reads of what only the other side writes, where nothing copies it over.
func (c *Census) checkCopies(k *class, log *event.Log) {
	// The members of a large struct are classes of their own, whose uses this one lacks.
	isStruct := func(u *survey.Use) bool {
		return !k.isNumber() && u.Site.Item.Type.Record != nil && c.Places().NamesParts(u.Site.Item.Type.Record)
	}
	if len(k.names) > maxHolders || slices.ContainsFunc(k.find(survey.Enter, 0), isStruct) || k.isNumber() && !k.isEnteredAtBirth() {
		return
	}
	neverWritten := !k.may(survey.Send|survey.DeviceWrite) && !k.isDeclaredOnDevice()
	if neverWritten {
		checkInitialised(k, log)
	}
	// With blocks of which only some are mapped, a read and a write may go to different ones.
	if k.hasHostOnlyBlocks() {
		return
	}
	for _, found := range c.neverCopied(k, host, survey.Fetch, survey.HostWrite) {
		log.BadReads = append(log.BadReads, k.badRead(event.HostStale, found, event.DeviceWrote))
	}
	if found := c.neverCopied(k, device, survey.Send, survey.DeviceWrite); len(found) > 0 && !neverWritten {
		// One update after the host's write mends all the kernels.
		log.BadReads = append(log.BadReads, k.badRead(event.DeviceStale, found[0], event.HostWrote))
	}
}

func checkInitialised(k *class, log *event.Log) {
	reads, enters := k.evidence(survey.DeviceRead), k.evidence(survey.Enter)
	if len(reads) > 0 && len(enters) > 0 && reads[0].Kernel() != nil {
		log.BadReads = append(log.BadReads, event.BadRead{
			Fault: k.fault(sight(reads[0]), k.basis(event.NothingElse, k.citeMapping()...)),
			Kind:  event.DeviceUninitialized, Cause: event.WrongMapType, Site: *enters[0].Site, Kernel: reads[0].Kernel(),
		})
	}
}

// neverCopied returns the reads by one side that follow the other's write, if no directive could come
// between them. ownWrite is the reader's.
func (c *Census) neverCopied(k *class, reader side, copied, ownWrite survey.Action) (found []staleRead) {
	o := k.ordered()
	if k.perhaps&(copied|ownWrite) != 0 || len(k.find(copied, survey.IfCounted)) > 0 || k.mayBeCopiedByRegion(copied) {
		return nil
	}
	recomputes := false
	for _, root := range c.survey.Roots {
		if root.Reachable && o.steps[root] != nil {
			r := o.run(root, state{mapped: root.Function.Role == ir.Ordinary || k.isDeclaredOnDevice()})
			found, recomputes = append(found, r.stale[reader]...), recomputes || r.recomputes
		}
	}
	write := c.leavesNewer(k, host+device-reader)
	for _, entry := range c.entries(k) {
		recomputes = recomputes || reader == host && o.actions(entry)&survey.Allocate == 0 && o.run(entry, state{true, device}).recomputes
		if write != nil && c.copiesOnlyAtEnds(k, copied) {
			for _, read := range o.readsAsFound(entry, reader) {
				found = append(found, staleRead{read, write})
			}
		}
	}
	// A host that computes the values too, and never sends them, keeps a copy of its own.
	if recomputes && len(k.find(survey.Send, survey.IfCounted)) == 0 {
		return nil
	}
	return slices.DeleteFunc(found, func(r staleRead) bool { return r.write == nil || partOf(r.read.Addr) != partOf(r.write.Addr) })
}

// mayBeCopiedByRegion reports whether a region asks for a copy, and may get one of the many blocks of a
// type that no 'enter data' holds.
func (k *class) mayBeCopiedByRegion(direction survey.Action) bool {
	byRegion := func(u *survey.Use) bool { return u.Site != nil && u.Site.Directive.Body != nil }
	byConstructor := func(u *survey.Use) bool { return u.In.Function.Callee.IsConstructor() }
	return slices.ContainsFunc(k.find(direction, survey.Implicit), byRegion) && slices.ContainsFunc(k.find(survey.Allocate, 0), byConstructor) && !k.isAlwaysMapped()
}

// copiesOnlyAtEnds reports whether a library's user has no way to have the class copied in a
// direction by mapping or unmapping it.
func (c *Census) copiesOnlyAtEnds(k *class, direction survey.Action) bool {
	return k.isDeclaredOnDevice() || len(k.find(direction, survey.Implicit)) == 0 || k.isAlwaysMapped() || k.isNumber()
}

// partOf returns the member of an element that an address names, or "".
func partOf(addr ir.Expr) string {
	if member, ok := addr.(*ir.Member); ok {
		return member.Name
	}
	return ""
}

func (k *class) badRead(kind event.BadReadKind, found staleRead, wrote event.StepKind) event.BadRead {
	basis := k.basis(event.NothingElse, append(k.citeMapping(), found.write.cite(wrote))...)
	return event.BadRead{Fault: k.fault(found.read, basis), Kind: kind, Write: found.write.at, Kernel: cmp.Or(found.read.kernel, found.write.kernel)}
}
