package rules

import (
	"cmp"
	"fmt"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/toolchain"
)

// The default limits, which come from the toolchain defects of this rule.
const (
	teamWarningBytes   = 8 << 10
	teamErrorBytes     = 48 << 10
	threadWarningBytes = 128 << 10
)

func checkTeamPrivateSize(c *checker) {
	warnAt, failAt := cmp.Or(c.TeamWarningBytes, teamWarningBytes), cmp.Or(c.TeamErrorBytes, teamErrorBytes)
	threadLimit := cmp.Or(c.ThreadWarningBytes, threadWarningBytes)
	for _, k := range c.footprints {
		if isOpenACC(k.Directive) {
			continue // the limits are those of OpenMP's compilers
		}
		switch bytes := k.Team.Bytes(); {
		case bytes >= failAt:
			reportFootprint(c, k, k.Team, finding.Error, "team", limitWords(failAt, teamErrorBytes,
				"a GPU's static shared memory runs out and the device link fails"))
		case bytes >= warnAt:
			reportFootprint(c, k, k.Team, finding.Warning, "team", limitWords(warnAt, teamWarningBytes,
				"kernels built by "+toolchain.TeamArrayCrash.Versions()+" have crashed on NVIDIA GPUs"))
		}
		if k.Thread.Bytes() >= threadLimit {
			reportFootprint(c, k, k.Thread, finding.Warning, "thread", limitWords(threadLimit, threadWarningBytes,
				"GCC's stack on NVIDIA GPUs overflows"))
		}
	}
}

// limitWords words what happens at a limit. Of one that the user set, only the size is known.
func limitWords(bytes, standard int64, consequence string) string {
	if bytes != standard {
		return ", which reaches the limit of " + sizeWords(bytes)
	}
	return fmt.Sprintf("; at %s or more, %s", sizeWords(bytes), consequence)
}

func reportFootprint(c *checker, k event.Footprint, set event.PrivateSet, level finding.Level, owner, consequence string) {
	largest := set[0]
	fault := event.Fault{At: k.Directive.NameSpan, Function: k.Function, Name: largest.Name}
	d := c.draftAt(largest.Span, k.Function, fault, level)
	name, total := quoteOr(largest.Name, "a temporary"), sizeWords(set.Bytes())
	switch len(set) {
	case 1:
		d.say("%s takes %s in each %s%s", name, total, owner, consequence)
	case 2:
		d.say("%s and %s take %s in each %s%s", name, quoteOr(set[1].Name, "a temporary"), total, owner, consequence)
	default:
		d.say("%s and %d other variables take %s in each %s%s", name, len(set)-1, total, owner, consequence)
	}
	d.advise("make it smaller, or give each %s a slice of one buffer that is mapped 'alloc'", owner)

	for _, call := range largest.Calls {
		d.step(call.Span, finding.Device, finding.Control, "the kernel calls %s", functionName(call.Callee.Name))
	}
	for _, v := range set[:min(len(set), maxPlaces/2)] {
		d.step(v.Span, finding.Device, finding.Allocate, "%s takes %s%s", quoteOr(v.Name, "a temporary"), sizeWords(v.Bytes), teamReason(v.Why))
		d.relate(v.Span, "%s takes %s", quoteOr(v.Name, "a temporary"), sizeWords(v.Bytes))
	}
	d.step(largest.Sharer, finding.Device, finding.Control, "the threads of a parallel region share %s", name)
	d.fail(finding.Device, finding.Allocate, "the kernel needs %s for each %s", total, owner)
	d.report()
}

func teamReason(why event.TeamReason) string {
	return map[event.TeamReason]string{
		event.PrivateToTeams: ", and each team gets a copy",
		event.TeamAllocator:  ", placed with 'omp_pteam_mem_alloc'",
	}[why]
}

func sizeWords(bytes int64) string {
	if bytes%1024 == 0 {
		return fmt.Sprintf("%d KiB", bytes/1024)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
