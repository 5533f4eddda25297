package classes

import (
	"slices"
	"strconv"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// checkSections logs the sections that are longer than their member, or than each allocation of their class.
func (c *Census) checkSections(k *class, log *event.Log) {
	if k.done&anyMapping == 0 {
		return
	}
	for _, u := range k.evidence(anyMapping &^ survey.Exit) {
		if u.Bytes == nil {
			continue
		}
		var found event.Overrun
		if size := sizeInPlace(u.Place); size > 0 && len(u.Bytes) == 1 && u.Bytes[""] > size {
			found.Fault = k.fault(sight(u), &event.Basis{Ground: event.AllocatedShorter, Class: u.Place.String()})
			found.Certain = true
			if element := u.Site.Item.Type.Size; element > 0 {
				found.Length = strconv.FormatInt(size/element, 10)
				found.Object = event.Range{First: "0", End: found.Length}
				found.Section = event.Range{First: "0", End: strconv.FormatInt(u.Bytes[""]/element, 10)}
			}
		} else if c.isAllocatedShorter(k, u.Bytes) {
			found.Fault = k.fault(sight(u), k.basis(event.AllocatedShorter))
		} else {
			continue
		}
		found.Site = *u.Site
		log.Overruns = append(log.Overruns, found)
	}
}

// sizeInPlace returns the size of a member that is an array or a record, or 0. An array of one
// element may be the old way to write a flexible member.
func sizeInPlace(p *place.Place) int64 {
	if p.Kind != place.Member && p.Kind != place.Field && p.Kind != place.Part || p.Type.IsScalar() || p.Type.Kind == ir.Array && p.Type.Size == p.Type.Elem.Size {
		return 0
	}
	return p.Type.Size
}

func (c *Census) isAllocatedShorter(k *class, bytes survey.Length) bool {
	allocations := k.find(survey.Allocate, 0)
	if k.open || k.indirect || k.inPlace || len(k.names) != 1 || len(allocations) == 0 || k.perhaps&survey.Allocate != 0 {
		return false
	}
	allocating := map[*ir.Function]bool{}
	for _, u := range allocations {
		if !bytes.Exceeds(u.Bytes) {
			return false
		}
		for a, n := u.In, 0; n < maxCalls; n++ {
			if allocating[a.Function] = true; len(a.Callers) != 1 {
				break
			}
			a = a.Callers[0].In
		}
	}
	// A member that changes later says nothing of the block's size.
	for product := range bytes {
		for _, member := range product.Factors() {
			if slices.ContainsFunc(c.survey.Assigners[member], func(f *ir.Function) bool { return !allocating[f] }) {
				return false
			}
		}
	}
	return true
}

// checkOneElement logs a class of which only one element is ever mapped, while kernels use many.
func checkOneElement(k *class, log *event.Log) {
	const mapping = survey.Enter | survey.Map
	maps := k.evidence(mapping)
	if !k.isClosed() || k.perhaps&mapping != 0 || len(maps) == 0 || len(k.find(mapping, survey.OneElement)) > 0 {
		return
	}
	element := maps[0].Site.Item.Type.Size
	if slices.ContainsFunc(k.find(survey.Allocate, 0), func(u *survey.Use) bool { return len(u.Bytes) == 1 && u.Bytes[""] == element }) {
		return
	}
	for _, u := range k.evidence(survey.DeviceRead | survey.DeviceWrite) {
		if u.Has(survey.Many) && u.Kernel() != nil {
			log.StrayAccesses = append(log.StrayAccesses, event.StrayAccess{
				Fault: k.fault(sight(u), k.basis(event.NothingElse)), Site: *maps[0].Site, Kernel: u.Kernel(), Write: u.Action == survey.DeviceWrite,
			})
			return
		}
	}
}

// checkShortCopies logs the copies back of one element, after which the host reads many that a kernel wrote.
func checkShortCopies(k *class, log *event.Log) {
	copies := slices.DeleteFunc(k.evidence(survey.Fetch), func(u *survey.Use) bool { return u.Traits != survey.OneElement })
	if len(copies) == 0 || k.indirect {
		return
	}
	o := k.ordered()
	for _, u := range copies {
		o.run(u.In, state{mapped: true})
	}
	for _, found := range o.shortCopies {
		if slices.Contains(copies, found.copied) {
			bad := k.badRead(event.HostStale, found.staleRead, event.DeviceWrote)
			bad.Cause, bad.Site, bad.Basis.Names = event.PartialCopy, *found.copied.Site, nil
			log.BadReads = append(log.BadReads, bad)
		}
	}
}
