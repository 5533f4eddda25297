package rules

import (
	"cmp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/toolchain"
)

func checkOffloadAtExit(c *checker) {
	level := func(e event.LateOffload) finding.Level {
		if e.API == "" && c.comesFromOpenACC(e.Fault) {
			return silent
		}
		if e.API == "" && e.Phase != event.ELFDestructor {
			return finding.Note
		}
		return finding.Warning
	}
	blame := func(e event.LateOffload) []cause { return []cause{{place: e.Root}, {place: e.At}} }
	for _, f := range byCause(c.log.LateOffloads, level, blame) {
		e := f.event
		d := c.draft(e.Fault, f.level)
		what, runtime := quoteOr(e.Name, "this"), "the "+cmp.Or(e.API, "offload")+" runtime"
		phase := cmp.Or(map[event.Phase]string{
			event.StaticDestructor: "the destructor of a static object",
			event.AtExitHandler:    "an 'atexit' handler",
			event.ELFDestructor:    "a destructor function",
		}[e.Phase], "the program's exit")
		if f.level == finding.Note {
			d.say("%s runs in %s, when %s may be gone: %s then falls back to the host without a word",
				what, phase, runtime, toolchain.SilentFallbackAtExit.Versions())
		} else {
			d.say("%s runs in %s, after %s has shut down, and may fail or crash", what, phase, runtime)
		}
		d.advise("do this before 'main' returns, in an explicit shutdown call or the destructor of a local of 'main'")
		d.fail(finding.Host, finding.Queue, "%s runs while the program exits", what)
		d.relate(e.Root, "this runs when the program exits")
		for _, other := range f.others {
			d.relate(other.At, "%s runs then too", quoteOr(other.Name, "this"))
		}
		d.report()
	}
	checkKernelsInSharedLibrary(c)
}

// checkKernelsInSharedLibrary reports once, since the library crashes whatever its kernels do.
func checkKernelsInSharedLibrary(c *checker) {
	var d *draft
	for _, kernel := range c.footprints {
		at := kernel.Directive.NameSpan
		built := c.toolchainAt(at)
		if isOpenACC(kernel.Directive) || built.Exposure(toolchain.SharedLibraryExitCrash) != toolchain.Affected ||
			!slices.ContainsFunc(c.builds(at), func(b ir.Build) bool { return b.SharedLibrary }) {
			continue
		}
		if d == nil {
			d = c.draft(event.Fault{At: at, Function: kernel.Function, Name: kernel.Directive.Name}, finding.Warning)
			d.say("with %s, a shared library that holds a target region crashes at exit the program that loaded it with 'dlopen'", built)
			d.advise("build with Clang 11 or later, or link the library into the program")
		}
		d.relate(at, "another target region of the library")
	}
	if d != nil {
		d.report()
	}
}
