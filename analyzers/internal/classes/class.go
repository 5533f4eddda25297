package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/ir"
)

// class is the places that are the same storage, and all that is done to them.
type class struct {
	// name is the place by which to speak of it, or nil if no member or global leads to it.
	name *place.Place
	uses []*survey.Use
	// done is the actions of the uses, and perhaps those that may reach it through a hub.
	done, perhaps survey.Action
	// open says that it may be a caller's storage, or come from code out of sight.
	open bool
	// indirect says that it is reached through a hub, and so stands for several classes.
	indirect bool
	// inPlace says that it is a variable or a member, as opposed to a block that one points to.
	inPlace bool
	// names lists the places by which members and globals lead to it.
	names []*place.Place
	// host is set if it is the device's copy of another class, which has its uses.
	host *class

	order *order
	// mapped caches Census.mappedSeed.
	mapped *Seed
}

func (k *class) add(u *survey.Use) { k.uses, k.done = append(k.uses, u), k.done|u.Action }

// include notes that a place belongs to the class.
func (k *class) include(p *place.Place) {
	switch p.Kind {
	case place.Member, place.Field, place.Global, place.Local:
		k.inPlace = true
	default:
	}
	if root := p.Root().Kind; p.Kind != place.DeviceAddress && p.Kind != place.Part && (root == place.Member || root == place.Global || root == place.AnyInstance) {
		if k.names = append(k.names, p); k.name == nil || k.name.Root().Kind == place.AnyInstance {
			k.name = p
		}
	}
}

// moveUsesToHost counts what is done through a device address as the device's work on the storage.
func (k *class) moveUsesToHost() {
	for _, u := range k.uses {
		moved := *u
		if moved.Action = onDevice(u.Action); moved.Action != 0 {
			if u.Action&(survey.Escape|survey.ByHand) != 0 {
				moved.Traits |= survey.Uncertain
			}
			k.host.add(&moved)
		}
	}
	k.host.perhaps |= onDevice(k.perhaps)
	k.uses, k.done = nil, 0
}

func onDevice(action survey.Action) (moved survey.Action) {
	if action&(survey.HostRead|survey.DeviceRead) != 0 {
		moved |= survey.DeviceRead
	}
	if action&(survey.HostWrite|survey.DeviceWrite|survey.ByHand|survey.Escape|survey.HandOut) != 0 {
		moved |= survey.DeviceWrite
	}
	return moved
}

// may reports whether any of some actions may be done to the class.
func (k *class) may(some survey.Action) bool { return (k.done|k.perhaps)&some != 0 }

// find returns the uses that have any of some actions and none of some traits.
func (k *class) find(some survey.Action, without survey.Traits) (found []*survey.Use) {
	for _, u := range k.uses {
		if u.Action&some != 0 && !u.Has(without) {
			found = append(found, u)
		}
	}
	return found
}

// evidence returns the uses with any of some actions that are sure to happen to the class, in code that runs.
func (k *class) evidence(some survey.Action) []*survey.Use {
	return slices.DeleteFunc(k.find(some, survey.Uncertain), func(u *survey.Use) bool { return !u.In.Reachable })
}

// isDeclaredOnDevice reports whether it is a global of which every device has a copy.
func (k *class) isDeclaredOnDevice() bool {
	return k.name != nil && k.name.Kind == place.Global && k.name.Global.Linkage == ir.DeclareTarget
}

// isNumber reports whether it is a member that is one number, in all objects of a type.
func (k *class) isNumber() bool { return k.name != nil && k.name.IsNumber() }

// isResident reports whether it stays on a device from one kernel to the next.
func (k *class) isResident() bool { return k.done&survey.Enter != 0 || k.isDeclaredOnDevice() }

// isClosed reports whether all that happens to it is in sight, and only directives move its data.
func (k *class) isClosed() bool { return k.isInSight() && !k.may(survey.ByHand) }

// isInSight reports whether all that happens to it is in the analysed code.
func (k *class) isInSight() bool {
	return !k.open && !k.indirect && k.host == nil && !k.may(survey.Escape|survey.HandOut) && (k.inPlace || k.done&survey.Allocate != 0)
}
