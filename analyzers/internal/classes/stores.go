package classes

import "omplint/analyzers/internal/classes/place"

// isFedOnly reports whether the stores lead some wanted places into a pointer's, and no others.
// holders gives the places whose stores count for one.
func (c *Census) isFedOnly(pointer *place.Place, holders func(*place.Place) []*place.Place, isWanted func(*place.Place) bool) bool {
	found, seen := false, map[int32]bool{}
	for work := holders(pointer); len(work) > 0; work = work[1:] {
		holder := c.same.find(work[0])
		if seen[holder] {
			continue
		}
		seen[holder] = true
		for _, target := range c.storedIn(work[0]) {
			switch {
			case isWanted(target):
				found = true
			case target.Kind == place.Pointee && target.Root().Kind != place.Given:
				work = append(work, holders(target.Parent)...)
			default:
				return false
			}
		}
	}
	return found
}

func (c *Census) storedIn(pointer *place.Place) []*place.Place {
	if c.stored == nil {
		c.stored = map[int32][]*place.Place{}
		for _, store := range c.survey.Stores {
			c.stored[c.same.find(store.Holder)] = append(c.stored[c.same.find(store.Holder)], store.Target)
		}
	}
	return c.stored[c.same.find(pointer)]
}

// holdsDeviceAddresses reports whether a pointer, or each in a table, only ever gets a device's address.
func (c *Census) holdsDeviceAddresses(pointer *place.Place) bool {
	return c.isFedOnly(pointer, c.orItsLike, func(p *place.Place) bool { return p.Kind == place.DeviceAddress })
}

// orItsLike returns the survey's place for a pointer or, if nothing is stored in that, the same part
// of all wrappers of its type.
func (c *Census) orItsLike(pointer *place.Place) (all []*place.Place) {
	if own := c.surveyed(pointer); own != nil && len(c.storedIn(own)) > 0 && pointer.Root().Kind != place.AnyInstance {
		return []*place.Place{own}
	}
	switch {
	case pointer.Kind == place.Field:
		return c.sameField(c.generalised(pointer))
	case pointer.Kind == place.Pointee && pointer.Parent.Kind == place.Field:
		for _, field := range c.sameField(c.generalised(pointer.Parent)) {
			if table := c.part(field, place.Pointee, ""); table != nil {
				all = append(all, table)
			}
		}
	}
	return all
}
