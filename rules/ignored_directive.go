package rules

import (
	"cmp"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkIgnoredDirective(c *checker) {
	for _, unit := range c.program.Units {
		for _, p := range unit.Pragmas {
			if p.Offload && p.State != ir.Active && p.State != ir.Inactive {
				reportIgnored(c, p)
			}
		}
	}
}

func reportIgnored(c *checker, p ir.Pragma) {
	word := c.spelling(p.Fault)
	d := c.draft(event.Fault{At: cmp.Or(p.Fault, p.Span), Name: word}, finding.Warning)
	switch p.State {
	case ir.MissingOmp:
		d.say("this pragma lacks 'omp', so the compiler ignores it")
		d.advise("write '#pragma omp %s'", cmp.Or(word, "target"))
		d.offerText(unsafe, p.Fault, "omp "+word, "Insert 'omp'")
	case ir.MisspeltOmp:
		d.say("%s stands in place of 'omp', so the compiler ignores this pragma", quoteOr(word, "another word"))
		d.advise("write '#pragma omp'")
		d.offerText(unsafe, p.Fault, "omp", "Write 'omp'")
	case ir.MisspeltTarget:
		d.say("%s is no directive, so GCC ignores this pragma and Clang rejects it", quoteOr(word, "this word"))
		d.advise("write 'target'")
		d.offerText(unsafe, p.Fault, "target", "Write 'target'")
	case ir.CutOff:
		if strings.HasPrefix(word, "#") {
			d.say("the line above ends in a backslash, so the compiler takes this pragma for a part of that directive and skips it")
			d.advise("remove that backslash")
		} else {
			d.say("this backslash continues a comment, not the directive, so the compiler never sees the clauses on the next line")
			d.advise("move the comment above the directive, or write it as /* ... */ before the backslash")
		}
	}
	d.report()
}
