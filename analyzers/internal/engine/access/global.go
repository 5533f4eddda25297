package access

import (
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
)

// A global that only a kernel's callees use, and that is not declared for the device, does not link with
// Clang. GCC gives the device a copy with the initial value, which nothing keeps in step with the host's.

// SettleUndeclared logs a kernel's read of such a global after the host has changed it, and makes the
// host's copy stale if the kernel writes it.
func (x *Checker) SettleUndeclared(s *machine.State, global machine.UndeclaredGlobal, summary *machine.Summary) {
	o, site := global.Object, event.Site{Name: global.Object.Name}
	uses := plist.Filter(summary.Accesses, func(a machine.Access) bool { return a.Object == o && !a.Possible })
	if len(uses) == 0 {
		return
	}
	if write := x.reads.unmappedWrites[o]; global.WasKnown && !uses[0].Write && write.frame != nil && !write.frame.IsInitialising() &&
		x.IsNewFault(s, o, journal.Key{Kind: journal.BadRead, At: uses[0].Span}) {
		bad := event.BadRead{Fault: faultOf(x.Machine, s, o, &uses[0], false), Kind: event.DeviceStale, Write: write.span, Cause: event.Undeclared, Kernel: x.Kernel.Directive}
		bad.Trace = append(bad.Trace, trace.Step(event.HostWrote, write.span, o.Name))
		x.Journal.Log.BadReads = append(x.Journal.Log.BadReads, bad)
	}
	for i := range uses {
		if a := &uses[i]; a.Write {
			footprint := x.Footprint(s, a, summary.Start)
			s.Devices().WroteCopyWithNoEntry(o, device.StaleRange{
				ByteSet: footprint.Sets[0], When: footprint.When, Maybe: true, Write: a.Span, Kernel: x.Kernel.Directive, Cause: event.Undeclared, Site: site,
			})
		}
	}
}
