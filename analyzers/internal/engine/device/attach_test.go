package device_test

import (
	"testing"

	"omplint/analyzers/internal/engine/device"
	"omplint/internal/event"
)

// withMember makes a the struct { double *u; }, and returns the section a.u[0:10].
func (p path) withMember() *device.Section {
	u := p.section(0, 80)
	u.Object, u.Holder, u.HolderMember = p.malloc(), p.a.Address(), true
	p.store(p.a, 0, u.Object.Address())
	return u
}

func TestAttachedPointerSurvivesCopiesInBothDirections(t *testing.T) {
	p := start()
	u, whole := p.withMember(), p.section(0, 16)
	holder, pointee := p.enter(whole).Copy, p.enter(u).Copy
	if got := p.mem.ReadPointer(holder, p.Zero); got != u.Object.Address() {
		t.Errorf("before it is attached, the device has %v", got)
	}
	p.Attach(u, p.Zero)
	p.Upload(whole, p.entry(), false)
	p.Download(whole, p.entry(), false)

	onDevice, onHost := p.mem.ReadPointer(holder, p.Zero), p.mem.ReadPointer(p.a, p.Zero)
	if onDevice != pointee.Address() || onHost != u.Object.Address() || p.MayBeAttached(holder) {
		t.Errorf("the device has %v and the host %v", onDevice, onHost)
	}
}

func TestPointeeMappedWithoutItsStructLeavesADoubt(t *testing.T) {
	p := start()
	u := p.withMember()
	p.enter(u)
	p.Attach(u, p.Zero)
	if why := p.Usage(p.a).MaybeAttached; why == nil || why.Reason != event.UnknownAttachment || why.At != u.Site.Span() {
		t.Errorf("got %+v", why)
	}
}
