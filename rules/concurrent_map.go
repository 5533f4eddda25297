package rules

import (
	"fmt"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/toolchain"
)

func checkConcurrentMap(c *checker) {
	lost := causesOf(c.log.LostWrites, func(e event.LostWrite) cause {
		if !e.ByOtherThread {
			return cause{}
		}
		return siteCause(e.Site)
	})
	level := func(e event.ConcurrentMap) finding.Level {
		if lost[siteCause(e.Later)] || c.comesFromOpenACC(e.Fault) {
			return silent
		}
		if c.toolchainAt(e.At).Exposure(toolchain.ConcurrentMapCorruption) == toolchain.Affected {
			return finding.Warning
		}
		return finding.Note
	}
	blame := func(e event.ConcurrentMap) []cause { return append(siteOrAt(e.Later, e.Fault), siteCause(e.Earlier)) }
	for _, f := range byCause(c.log.ConcurrentMaps, level, blame) {
		e := f.event
		d := c.draftAtSite(e.Later, e.Fault, f.level)
		item := c.item(e.Later, e.Fault)
		if f.level == finding.Warning {
			d.say("unordered regions each map %s, and the runtime of %s lets one start before the other's copy has arrived", item, c.toolchainAt(e.At))
		} else {
			d.say("unordered regions each map %s, which is valid but corrupts data with %s", item, toolchain.ConcurrentMapCorruption.Versions())
		}
		if e.InParallel && e.Later.Directive != nil && e.Later.Directive.Clause(ir.Nowait) != nil {
			d.Message += fmt.Sprintf("; 'target nowait' in a parallel region also crashed pre-release %s in '__kmp_push_task'",
				toolchain.NowaitInParallelCrash.Versions())
		}
		d.advise("map it once, in a 'target data' region around all of them")
		d.fail(finding.HostToDevice, finding.Copy, "%s is mapped while the other region's copy may be under way", item)
		if e.Earlier.Directive != nil {
			d.dropSteps(e.Earlier.Directive, func(s finding.Step) bool { return s.Count == 0 }) // it has not ended yet
		}
		d.relateSite(e.Earlier)
		for _, other := range f.others {
			d.relateSite(other.Later)
		}
		d.report()
	}
}
