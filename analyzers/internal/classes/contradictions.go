package classes

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Contradictions returns the faults that show in what the whole program does to a class. All code
// may excuse a class, but only code that runs accuses it.
func (c *Census) Contradictions() *event.Log {
	log := &event.Log{}
	for _, k := range c.classes {
		c.checkSections(k, log)
		if k.done&(survey.DeviceRead|survey.DeviceWrite) != 0 {
			c.checkMapped(k, log)
			checkOneElement(k, log)
			checkShortCopies(k, log)
		}
		if k.isResident() && k.isClosed() {
			checkExited(k, log)
			c.checkCopies(k, log)
		}
	}
	slices.SortStableFunc(log.BadReads, func(a, b event.BadRead) int { return a.At.Compare(b.At) })
	slices.SortStableFunc(log.MappedDeaths, func(a, b event.MappedDeath) int { return a.At.Compare(b.At) })
	return log
}

// fault describes what goes wrong with a class at a sighting.
func (k *class) fault(s *sighting, basis *event.Basis) event.Fault {
	f := event.Fault{At: s.at, Function: s.function().Callee.Name, Name: s.name, Basis: basis, Trace: slices.Concat(basis.Evidence, s.calls)}
	f.Storage.Name = cmp.Or(basis.Class, s.name)
	if allocations := k.find(survey.Allocate, 0); len(allocations) > 0 {
		f.Storage.Class, f.Storage.Born = event.Heap, allocationSite(allocations[0])
	} else if k.name != nil && k.name.Kind == place.Global {
		f.Storage.Class, f.Storage.Born = event.Static, k.name.Global.Span
	}
	return f
}

// allocationSite returns the outermost call of the allocators that lead to an allocation.
func allocationSite(u *survey.Use) ir.Span {
	span := *u.Span
	for a := u.In; len(a.Callers) == 1 && a.Function.Callee.Result.IsPointer() && a.Function.Callee.Result.Elem.Record == nil; a = a.Callers[0].In {
		span = a.Callers[0].Step().Call.Span
	}
	return span
}

const anyMapping = survey.Enter | survey.Exit | survey.Map | survey.Send | survey.Fetch

// checkMapped logs the kernels that follow a pointer to storage which nothing maps.
func (c *Census) checkMapped(k *class, log *event.Log) {
	basis := c.whyUnmapped(k)
	if basis == nil {
		return
	}
	var kernels []*ir.Directive
	for _, u := range k.evidence(survey.DeviceRead | survey.DeviceWrite) {
		if kernel := u.Kernel(); kernel != nil && !slices.Contains(kernels, kernel) {
			kernels = append(kernels, kernel)
			log.Unmapped = append(log.Unmapped, event.UnmappedAccess{Fault: k.fault(sight(u), basis), Kernel: kernel})
		}
	}
}

// whyUnmapped returns the evidence that no device can reach the class, or nil.
func (c *Census) whyUnmapped(k *class) *event.Basis {
	excuses := anyMapping | survey.Escape | survey.HandOut
	if c.program.Main != nil && k.isClosed() {
		// An update or an exit maps nothing. It only shows that a library expects its user to.
		excuses &^= survey.Exit | survey.Send | survey.Fetch
	}
	if k.inPlace || k.indirect || k.host != nil || k.may(excuses) ||
		slices.ContainsFunc(k.find(survey.Allocate, 0), func(u *survey.Use) bool { return u.Memory != model.HeapMemory }) {
		return nil
	}
	// A wrapper's pointer that nothing in sight sets may be a device address.
	if siblings := c.mappedSiblings(k); siblings != nil && (k.name.Parent.Kind == place.Member || k.done&survey.Allocate != 0) {
		return k.basis(event.LeftOut, siblings...)
	}
	// A library's user may map what it can name.
	if basis := k.basis(event.NothingElse); k.isClosed() && (c.program.Main != nil || len(basis.Names) == 0) {
		return basis
	}
	return nil
}

// mappedSiblings returns the items of a directive that maps at least two other members of the
// record that holds the class, or nil.
func (c *Census) mappedSiblings(k *class) []event.Step {
	holder := holderOf(k)
	if holder == nil {
		return nil
	}
	const least = 2
	items := map[*ir.Directive][]event.Step{}
	for _, other := range c.classes {
		if other.done&(survey.Enter|survey.Map) == 0 || holderOf(other) == nil || holderOf(other).Owner.ID != holder.Owner.ID {
			continue
		}
		var seen []*ir.Directive
		for _, u := range other.find(survey.Enter|survey.Map, survey.Uncertain) {
			isCited := func(cited event.Step) bool { return cited.Span == *u.Span }
			if d := u.Site.Directive; !slices.Contains(seen, d) && !slices.ContainsFunc(items[d], isCited) {
				seen, items[d] = append(seen, d), append(items[d], sight(u).cite(event.MappedElsewhere))
				if len(items[d]) == least {
					return items[d]
				}
			}
		}
	}
	return nil
}

// holderOf returns the member whose pointer leads to a class, or nil.
func holderOf(k *class) *place.Place {
	if k.name != nil && !k.inPlace && k.name.Root().Kind == place.Member {
		return k.name.Root()
	}
	return nil
}

// checkExited logs the frees of a class that is entered and never exited.
func checkExited(k *class, log *event.Log) {
	enters := k.evidence(survey.Enter)
	if k.may(survey.Exit) || len(enters) == 0 {
		return
	}
	o := k.ordered()
	for _, u := range k.evidence(survey.Free) {
		free := sightAlone(u)
		// A function that sets the storage up may free an older block first, which need never have been mapped.
		isSetup := o.actions(free.from.In)&survey.Allocate != 0 && o.actionsBefore(free.from)&survey.Enter == 0
		if isSetup || runsOnlyAtExit(u.In, maxCalls) {
			continue
		}
		log.MappedDeaths = append(log.MappedDeaths, event.MappedDeath{
			Fault: k.fault(free, k.basis(event.NothingElse, k.citeMapping()...)), Site: *enters[0].Site, How: event.Freed,
		})
	}
}

// runsOnlyAtExit reports whether only static destructors lead to an activation. Nothing is allocated after them.
func runsOnlyAtExit(a *survey.Activation, fuel int) bool {
	if role := a.Function.Role; role == ir.StaticFini || role == ir.ELFDestructor {
		return true
	}
	return fuel > 0 && len(a.Callers) > 0 &&
		!slices.ContainsFunc(a.Callers, func(call survey.Position) bool { return !runsOnlyAtExit(call.In, fuel/len(a.Callers)-1) })
}

// maxHolders is the most members and globals that may lead to a class whose reads and writes are
// still taken to go to the same storage.
const maxHolders = 4

// checkCopies logs the reads of what only the other side writes, where nothing copies it over.
func (c *Census) checkCopies(k *class, log *event.Log) {
	// The members of a large struct are classes of their own, whose uses this one lacks.
	isStruct := func(u *survey.Use) bool {
		return !u.Place.IsNumber() && u.Site.Item.Type.Record != nil && c.Places().NamesParts(u.Site.Item.Type.Record)
	}
	if len(k.names) > maxHolders || slices.ContainsFunc(k.find(survey.Enter, 0), isStruct) {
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
	if k.perhaps&(copied|ownWrite) != 0 || len(k.find(copied, survey.IfCounted)) > 0 {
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

// copiesOnlyAtEnds reports whether a library's user has no way to have the class copied in a
// direction by mapping or unmapping it.
func (c *Census) copiesOnlyAtEnds(k *class, direction survey.Action) bool {
	return k.isDeclaredOnDevice() || len(k.find(direction, survey.Implicit)) == 0 || k.isAlwaysMapped() || k.isEnteredAtBirth()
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
