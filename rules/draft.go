package rules

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/ir"
	"omplint/internal/pass"
)

// A draft is a finding that a rule is putting together.
type draft struct {
	pass.Finding
	checker *checker
	fault   event.Fault
	words   vocabulary
	// places holds the primary place, then the related ones.
	places []ir.Span
	// kind is the format of its message. Findings of one kind that have a shared cause in common form a group.
	kind   string
	shared []cause
	// isAtCaller says that it has been moved to the call of a wrapper.
	isAtCaller bool
}

// draftAt starts a finding at a place in a function, or at the fault if the place is not valid.
func (c *checker) draftAt(place ir.Span, function string, fault event.Fault, level finding.Level) *draft {
	if !place.IsValid() {
		place, function = fault.At, fault.Function
	}
	d := &draft{checker: c, fault: fault, words: c.vocabularyAt(fault, place), places: []ir.Span{place}}
	d.Pos, d.End = c.driver.Range(place)
	d.Category, d.Level = c.rule, level
	d.Function, d.Subject = cmp.Or(function, fault.Function), cmp.Or(fault.Storage.Name, fault.Name)
	if d.Item = cmp.Or(fault.Name, d.Subject); fault.Basis != nil && place == fault.At {
		d.Item = cmp.Or(fault.Basis.Class, d.Item)
	}
	if fault.Inner.IsValid() {
		d.Inner = &finding.Place{Span: fault.Inner, Function: fault.InnerFunction, Subject: d.Subject}
		if fault.Container != nil {
			d.Subject = cmp.Or(fault.Container.Name, d.Subject)
		}
	}
	d.Steps = c.wordSteps(d.words, fault, place)
	d.relateEvidence()
	return d
}

// draft starts a finding where the program goes wrong.
func (c *checker) draft(fault event.Fault, level finding.Level) *draft {
	return c.draftAt(fault.At, fault.Function, fault, level)
}

// draftAtSite starts a finding at a list item, at the directive of an implicit map, or at the call
// of the wrapper that holds either.
func (c *checker) draftAtSite(site event.Site, fault event.Fault, level finding.Level) *draft {
	d := c.draftAt(site.Span(), site.Function, fault, level)
	d.Subject = cmp.Or(d.Subject, site.Name)
	if site.Span().IsValid() {
		d.Item = cmp.Or(site.Variable(), d.Item)
	}
	if site.Caller != nil {
		d.moveTo(site.Caller)
		d.shares(cause{place: site.Caller.Span})
	} else if site.Directive != nil {
		d.shares(cause{place: site.Directive.Span})
	}
	return d
}

// say sets the message, which names the storage and the consequence.
func (d *draft) say(format string, args ...any) {
	d.Message, d.kind = d.sprintf(format, args...), translate(d.words, format)
}

// advise sets the remedy.
func (d *draft) advise(format string, args ...any) { d.Help = d.sprintf(format, args...) }

// mayBeHarmless starts the remedy with the case in which there is no need for it.
func (d *draft) mayBeHarmless(why string) { d.Help = why + "; otherwise " + d.Help }

// step adds a step to the path.
func (d *draft) step(span ir.Span, lane finding.Lane, action finding.Action, format string, args ...any) {
	if span.IsValid() {
		message := d.sprintf(format, args...)
		d.Steps = append(d.Steps, finding.Step{Span: span, Message: message, Lane: lane, Action: action, Count: finding.NoCount})
	}
}

// fail ends the path with the step at which the program goes wrong, and relates its place.
func (d *draft) fail(lane finding.Lane, action finding.Action, format string, args ...any) {
	d.step(d.fault.At, lane, action, format, args...)
	last := &d.Steps[len(d.Steps)-1]
	last.Faulty = true
	d.relate(last.Span, "%s", last.Message)
}

// maxPlaces keeps a fault that shows in hundreds of places readable.
const maxPlaces = 12

// relate adds a related place, unless it is not valid or is there already.
func (d *draft) relate(span ir.Span, format string, args ...any) {
	if !span.IsValid() || slices.Contains(d.places, span) || len(d.places) == maxPlaces {
		return
	}
	d.places = append(d.places, span)
	pos, end := d.checker.driver.Range(span)
	d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, End: end, Message: d.sprintf(format, args...)})
}

func (d *draft) relateKernel(kernel *ir.Directive) {
	if kernel != nil {
		d.relate(kernel.NameSpan, "the kernel")
	}
}

func (d *draft) relateSite(site event.Site) {
	d.relate(site.Span(), "%s is {mapped here}", d.checker.item(site, d.fault))
}

// relateBirth relates the declaration or the allocation of the storage.
func (d *draft) relateBirth() {
	storage := d.fault.Storage
	verb := "declared"
	if isAllocated(storage) {
		verb = "allocated"
	}
	d.relate(storage.Born, "%s is %s here", quoteOr(storage.Name, "the storage"), verb)
	d.relate(storage.Asked.Span, "this call asks for it")
}

// safety says whether a fix can change the result of a run that was correct.
type safety bool

const (
	safe   safety = true
	unsafe safety = false
)

// offer suggests a fix, unless it would touch a macro, or a wrapper that is right for its other callers.
func (d *draft) offer(s safety, edit finding.Edit, format string, args ...any) {
	d.offerAll(s, []finding.Edit{edit}, format, args...)
}

// offerAll is offer for a fix of several edits.
func (d *draft) offerAll(s safety, edits []finding.Edit, format string, args ...any) {
	if d.isAtCaller || !fix.Editable(finding.Fix{Edits: edits}, d.checker.Sources) {
		return
	}
	if s == safe {
		d.SafeFixes = append(d.SafeFixes, len(d.SuggestedFixes))
	}
	suggested := analysis.SuggestedFix{Message: d.sprintf(format, args...)}
	for _, edit := range edits {
		pos, end := d.checker.driver.Range(edit.Span)
		suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(edit.Text)})
	}
	d.SuggestedFixes = append(d.SuggestedFixes, suggested)
}

func (d *draft) report() {
	d.stateBasis()
	if d.fault.Doubtful {
		d.Message += "; but the path needs tests of one input, here or in a caller, to go ways that may exclude each other"
	}
	for i, step := range d.Steps {
		d.Steps[i].Function = d.checker.functionAt(step.Span)
	}
	d.Group = d.checker.group(d)
	d.checker.driver.Report(d.Finding)
}
