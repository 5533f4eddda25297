package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/toolchain"
)

func checkKernelDataRace(c *checker) {
	for _, e := range c.log.KernelRaces {
		hidden, isSupplied := c.whyHidden(e)
		if isSupplied || slices.ContainsFunc(c.log.BadReads, func(lost event.BadRead) bool { return isLostSum(lost, e) }) {
			continue
		}
		level := finding.Error
		if hidden != "" {
			level = finding.Warning
		}
		r := race{c.draft(e.Fault, level), e}
		r.words, r.Subject = vocabularyOf(e.Kernel), cmp.Or(e.Name, e.Storage.Name)
		r.word()
		r.Message += ": " + r.conflict() + hidden
		r.trace()
		r.offerSharing(e.Remedy)
		r.shares(cause{place: e.Innermost.Span, name: fmt.Sprint(e.Function, level)})
		r.report()
	}
}

// isLostSum reports whether the host misses the value of a scalar on which a kernel races. That is one fault, which
// stale-host-read reports.
func isLostSum(lost event.BadRead, e event.KernelRace) bool {
	return lost.Cause == event.Firstprivate && lost.Kernel == e.Kernel && e.IsVariable && lost.Storage.Born == e.Storage.Born
}

// whyHidden words why a race may not show. The words are empty if it shows with the program's toolchain.
// isSupplied says that this toolchain is known to add the missing clause by itself.
func (c *checker) whyHidden(e event.KernelRace) (words string, isSupplied bool) {
	family := c.toolchainAt(e.Kernel.Span).Family
	switch {
	case e.HiddenBy == event.CopiedByClang && !isOpenACC(e.Kernel) && family != toolchain.GCC:
		return fmt.Sprintf("; Clang hides this by giving each %s a copy, and GCC does not", executorNoun(e)), false
	case e.HiddenBy == event.InferredByNVHPC:
		isNVHPC := family == toolchain.NVHPC || family == "" && c.isBuiltFor(ir.OpenACCOfNVHPC, e.Kernel.Span)
		return "; NVIDIA's compiler hides this by inferring a clause, and others do not", isNVHPC
	case e.HiddenBy == event.LikeSchedules:
		return fmt.Sprintf("; compilers mostly hide this by giving both to one %s, but need not", executorNoun(e)), false
	case e.HiddenBy == event.MayRunInOrder:
		return "; a compiler that runs the loop in order hides this", false
	}
	return "", false
}

// executorNoun names what runs the two accesses at once, such as "thread" or "gang".
func executorNoun(e event.KernelRace) string {
	if isOpenACC(e.Kernel) {
		return [...]string{event.Teams: "gang", event.Threads: "worker", event.Lanes: "vector lane"}[e.Between]
	}
	if e.Between == event.Lanes && e.Parallel.Has(ir.Loop) {
		return "iteration"
	}
	return [...]string{event.Teams: "team", event.Threads: "thread", event.Lanes: "simd lane"}[e.Between]
}

// race is the finding about a KernelRace.
type race struct {
	*draft
	e event.KernelRace
}

// word says what is missing, and how to supply it.
func (r race) word() {
	e, name, one := r.e, usedName(r.fault), executorNoun(r.e)
	holds := cmp.Or(e.Write.Holds, e.Other.Holds)
	lacksWait := !e.SameLoop && (!e.BothWrite || e.Write.Work != e.Other.Work || e.Write.Work != nil)
	switch {
	case e.Write.Combines && e.Other.Combines:
		r.say("this reduction covers only one %s, and all the %[1]ss share %s", one, name)
		r.advise("name it in a 'reduction' clause at each level")
	case e.Write.Holds != nil && e.Other.Holds != nil && e.Between == event.Teams:
		r.say("%s keeps out only the threads of one team, and all teams share %s", exclusionName(holds), name)
		r.advise("use 'atomic' or a 'reduction' clause, which cover all teams")
	case holds != nil:
		r.say("the %ss use %s under %s in one place, and not under the same in another", one, name, exclusionName(holds))
		r.advise("guard each use of it in the same way")
	case e.Write.Atomic != e.Other.Atomic:
		r.say("the %ss use %s both atomically and plainly", one, name)
		r.advise("make one wait for the other or, if their order does not matter, put the plain access under 'atomic' too")
	case lacksWait && e.Between == event.Teams:
		r.say("the %ss do not wait for each other between two uses of %s", one, name)
		r.advise("split the kernel in two between them, since only its end makes the %ss wait", one)
	case lacksWait && !isOpenACC(e.Kernel):
		r.say("no barrier stands between two uses of %s that its threads share", name)
		r.adviseBarrier()
	case e.IsVariable && (e.BothWrite || !e.SameLoop):
		r.say("the %ss share %s", one, name)
		r.advise("let each %s change a copy that is declared where it is used; for a total of all, use a 'reduction' clause or 'atomic'", one)
	case !e.BothWrite:
		r.say("the parallel loop carries a dependence through %s", name)
		r.advise("write to a second array, or run this loop in order and another in parallel")
	default:
		r.say("the %ss write the same part of %s", one, name)
		r.advise("give each %s its own part, or use 'atomic' or a 'reduction' clause", one)
		if !e.Other.Writes && e.Write.Span != e.Other.Span && e.Write.Work == nil && e.Between == event.Threads && !isOpenACC(e.Kernel) {
			r.advise("give each thread its own part or, if they are meant to exchange values, put '#pragma omp barrier' between the two")
		}
	}
}

func exclusionName(e *event.Exclusion) string {
	switch {
	case e.IsLock:
		return "the lock " + quoteOr(e.Name, "that it takes")
	case e.Name != "":
		return quote("critical(" + e.Name + ")")
	}
	return "'critical'"
}

func (r race) adviseBarrier() {
	r.advise("put '#pragma omp barrier' between them")
	first, second := r.e.Write.Work, r.e.Other.Work
	if first == nil || second != nil && second.Span.Compare(first.Span) < 0 {
		first = second
	}
	if first != nil && first.Clause(ir.Nowait) != nil && !first.Has(ir.Target) {
		r.advise("remove 'nowait', or put '#pragma omp barrier' between them")
		if change, ok := r.checker.text(first.Span).RemoveClause(first.Clause(ir.Nowait)); ok {
			r.offer(safe, change, "Remove 'nowait'")
		}
	}
}

// text quotes an access as it is written.
func (r race) text(a event.RacingAccess) string {
	const longest = 60
	// The span of a struct's copy is the whole assignment.
	target, source, isCopy := strings.Cut(r.checker.spelling(a.Span), " = ")
	if isCopy && !a.Writes {
		target = source
	}
	if target != "" && len(target) <= longest && strings.Contains(target, a.Name) {
		return quote(target)
	}
	return quoteOr(a.Name, "it")
}

// conflict shows the two accesses, as in "iteration i = 1 writes 'u[i]' while iteration i = 2 reads 'u[i - 1]'".
func (r race) conflict() string {
	write, other := r.e.Write, r.e.Other
	if write.Span != other.Span {
		return fmt.Sprintf("%s writes %s while %s %s %s", r.actor(write, "one"), r.text(write), r.actor(other, "another"), readsOrWrites(other.Writes), r.text(other))
	}
	verb := "update"
	if other.Writes {
		verb = "write"
	}
	noun, first := r.who(write)
	_, second := r.who(other)
	if first == "" || second == "" || first == second {
		return fmt.Sprintf("two %ss both %s %s", noun, verb, r.text(write))
	}
	return fmt.Sprintf("%ss %s and %s both %s %s", noun, first, second, verb, r.text(write))
}

// who returns what makes an access, such as "iteration" and "i = 2". which may be empty.
func (r race) who(a event.RacingAccess) (noun, which string) {
	switch {
	case a.Work == nil:
		return executorNoun(r.e), fmt.Sprint(a.Member)
	case len(a.Iteration) == 1:
		return "iteration", a.Iteration[0].Name + " = " + a.Iteration[0].Value
	case len(a.Iteration) == 0 && (a.Combines || a.Work.Has(ir.Single) || a.Work.Has(ir.Section) || a.Work.Has(ir.Sections)):
		return executorNoun(r.e), ""
	case len(a.Iteration) == 0:
		return "iteration", ""
	}
	var counters []string
	for _, c := range a.Iteration {
		counters = append(counters, c.Name+" = "+c.Value)
	}
	return "iteration", "(" + strings.Join(counters, ", ") + ")"
}

func (r race) actor(a event.RacingAccess, article string) string {
	noun, which := r.who(a)
	if which == "" {
		return article + " " + noun
	}
	return noun + " " + which
}

func (r race) trace() {
	e := r.e
	if e.IsVariable {
		r.step(e.Storage.Born, finding.Host, finding.Allocate, "%s is declared, once for all the %ss", declaredName(e.Fault), executorNoun(e))
	}
	r.step(e.Parallel.NameSpan, finding.Device, finding.Control, "the %ss run at the same time", executorNoun(e))
	approach := func(a event.RacingAccess, actor string) {
		for _, call := range a.Calls {
			r.step(call.Span, finding.Device, finding.Control, "%s calls %s", actor, functionName(call.Callee.Name))
		}
		if a.Holds != nil {
			r.step(a.Holds.Span, finding.Device, finding.Wait, "%s holds %s", actor, exclusionName(a.Holds))
		}
	}
	actor := r.actor(e.Other, "one")
	approach(e.Other, actor)
	r.step(e.Other.Span, finding.Device, accessAction(e.Other.Writes), "%s %s %s", actor, readsOrWrites(e.Other.Writes), r.text(e.Other))
	r.relate(e.Other.Span, "%s %s it here", actor, readsOrWrites(e.Other.Writes))
	actor = r.actor(e.Write, "another")
	approach(e.Write, actor)
	r.fail(finding.Device, finding.Write, "%s writes %s, before or after that", actor, r.text(e.Write))
	r.relate(e.Parallel.NameSpan, "the %ss start here", executorNoun(e))
}

func sharingClause(s *event.SharingClause) string {
	if s.Kind == ir.Reduction {
		return fmt.Sprintf("reduction(%s: %s)", s.Op, s.Variable)
	}
	return "private(" + s.Variable + ")"
}

// offerSharing advises a clause, which may be nil, and suggests it on each directive that lacks it.
func (d *draft) offerSharing(s *event.SharingClause) {
	if s == nil {
		return
	}
	var names []string
	var edits []finding.Edit
	for _, directive := range s.On {
		names = append(names, quote(directive.Name))
		if change, ok := d.checker.text(directive.Span).AddClause(directive, sharingClause(s)); ok {
			edits = append(edits, change)
		}
	}
	d.advise("add '%s' to %s", sharingClause(s), strings.Join(names, " and to "))
	if len(edits) == len(s.On) {
		d.offerAll(safety(s.KeepsResults), edits, "Add '%s'", sharingClause(s))
	}
}
