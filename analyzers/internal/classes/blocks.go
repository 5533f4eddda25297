package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file has what is known of storage that calls allocate, copy and free, with no directive.

const hostAccess = survey.HostRead | survey.HostWrite

// firstBlock returns the allocation that stands for all of a class, or nil. They must take one kind of
// memory from one API. Managed memory stands for device memory too, since a fault with managed memory is one with both.
func (k *class) firstBlock() *survey.Use {
	all := k.find(survey.Allocate, 0)
	if len(all) == 0 || k.open || k.inPlace {
		return nil
	}
	first := all[max(0, slices.IndexFunc(all, func(u *survey.Use) bool { return u.Memory == model.ManagedMemory }))]
	if slices.ContainsFunc(all, func(u *survey.Use) bool {
		isAlike := u.Memory == first.Memory || u.Memory == model.DeviceMemory && first.Memory == model.ManagedMemory
		return !isAlike || u.API != first.API || u.IsOnDevice()
	}) {
		return nil
	}
	return first
}

// hostSeed returns the seed of a class that the host can reach and that only launches and calls take to a device, or nil.
func (k *class) hostSeed() *Seed {
	first := k.firstBlock()
	if first == nil || k.may(anyMapping) {
		return nil
	}
	seed := &Seed{class: k, Presence: HostMemory, Memory: first.Memory, API: first.API}
	switch {
	case first.API != nil && first.Memory != model.DeviceMemory:
		seed.Basis = k.basis(event.OnlyFromAPI, event.Cite(event.Allocated, allocationSite(first), ""))
	case first.Memory == model.HeapMemory && k.isInSight() && k.isGivenToDevice():
		seed.Basis = k.basis(event.OnlyPageable, event.Cite(event.Allocated, allocationSite(first), ""))
	default:
		return nil
	}
	return seed
}

// isGivenToDevice reports whether a launched kernel or a copy with a direction gets the class, and no other kernel does.
func (k *class) isGivenToDevice() bool {
	return !slices.ContainsFunc(k.uses, func(u *survey.Use) bool { return u.Kernel() != nil }) &&
		k.done&(survey.Direct|survey.DeviceRead|survey.DeviceWrite) != 0
}

// addBlockEntries notes the functions of a library that may misuse a class of blocks and start no work on a device.
func (c *Census) addBlockEntries(k *class) {
	first := k.firstBlock()
	if first == nil || first.API == nil || k.indirect || k.name == nil {
		return
	}
	suspect := survey.Free
	if first.Memory == model.DeviceMemory {
		suspect |= hostAccess
	}
	for _, u := range k.evidence(suspect) {
		// A __host__ __device__ function may be called only by kernels.
		if f := sightAlone(u).function(); f.Callee.Space == ir.HostFunction && c.flow.IsLibraryCode(f) {
			c.duties.entries[f] = true
		}
	}
}

// checkBlocks logs what the whole program leaves undone for the blocks that a member holds.
func (c *Census) checkBlocks(k *class, log *event.Log) {
	first := k.firstBlock()
	if first == nil || first.API == nil || first.Memory == model.PinnedMemory || !first.In.Reachable || holderOf(k) == nil ||
		!k.isInSight() || k.may(anyMapping) {
		return
	}
	checkWritten(k, log)
	c.checkFreed(k, log)
}

// checkWritten logs the first kernel that reads a class which nothing writes.
func checkWritten(k *class, log *event.Log) {
	if k.may(survey.DeviceWrite | survey.CallWrite | survey.HostWrite) {
		return
	}
	for _, u := range k.evidence(survey.DeviceRead) {
		if launch := u.Launch(); launch != nil && launch.Function != "" {
			found := event.BadRead{Fault: k.blockFault(sight(u), k.basis(event.NothingElse)), Kind: event.DeviceUninitialized, ByCalls: &event.ByCalls{}}
			found.Launch = launch
			log.BadReads = append(log.BadReads, found)
			return
		}
	}
}

// checkFreed logs a class that nothing frees, though the program frees another block of the same record.
func (c *Census) checkFreed(k *class, log *event.Log) {
	if k.may(survey.Free) || c.survey.FreesAllBlocks {
		return
	}
	for _, other := range c.classes {
		if other.done&survey.Free == 0 || holderOf(other) == nil || holderOf(other).Owner.ID != holderOf(k).Owner.ID {
			continue
		}
		if first := other.firstBlock(); first == nil || first.API == nil {
			continue
		}
		for _, u := range other.evidence(survey.Free) {
			if free := sightAlone(u); !isSetup(other, free) {
				basis := k.basis(event.NothingElse, event.Cite(event.FreedElsewhere, free.at, other.name.String()))
				found := event.DeviceLeak{Fault: k.blockFault(free, basis), OthersFreed: true}
				found.Function, found.Name, found.Trace = k.firstBlock().In.Function.Callee.Name, "", basis.Evidence
				log.DeviceLeaks = append(log.DeviceLeaks, found)
				return
			}
		}
	}
}

// checkCopySizes logs the copies and fills that are longer than each allocation of their class.
func (c *Census) checkCopySizes(k *class, log *event.Log) {
	for _, u := range k.evidence(survey.Fit) {
		if u.Bytes != nil && c.isAllocatedShorter(k, u.Bytes) {
			excess := &event.Excess{Call: u.Called, Writes: u.Has(survey.Written)}
			log.Overruns = append(log.Overruns, event.Overrun{Fault: k.blockFault(sight(u), k.basis(event.AllocatedShorter)), Excess: excess})
		}
	}
}

// blockFault is fault with the birth that the engine would give: a wrapper allocates for the call that names the storage.
func (k *class) blockFault(s *sighting, basis *event.Basis) event.Fault {
	f, first := k.fault(s, basis), k.find(survey.Allocate, 0)[0]
	f.Storage.Born, f.Storage.API = *first.Span, first.API
	for a, n := first.In, 0; len(a.Callers) == 1 && n < maxCalls && allocatesForCaller(a, k.name); n++ {
		call := a.Callers[0]
		a, f.Storage.Asked = call.In, event.Call{Span: call.Step().Call.Span, Function: call.In.Function.Callee.Name}
	}
	if f.Storage.Tracked = first.API != nil && first.Memory != model.PinnedMemory; f.Storage.Tracked {
		f.Storage.Class = event.DeviceHeap
	}
	return f
}

func allocatesForCaller(a *survey.Activation, name *place.Place) bool {
	result := a.Function.Callee.Result
	return result.IsPointer() && result.Elem.Record == nil || a.IsGiven(name)
}
