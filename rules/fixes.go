package rules

import (
	"regexp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// offerMapType suggests another map type for a site's item or, if it has none, for its whole clause.
func (d *draft) offerMapType(s safety, site event.Site, to ir.MapType) {
	if site.Clause == nil || site.Clause.Kind != ir.Map {
		return
	}
	if change, title, ok := d.wordsFor(site).retype(d.checker.text(site.Clause.Span), site, d.checker.item(site, d.fault), to); ok {
		d.offer(s, change, "%s", title)
	}
}

// offerAlways suggests OpenMP's modifier for a map that finds its storage present.
func (d *draft) offerAlways(site event.Site) {
	if change, title, ok := retypeMap(d.checker.text(site.Clause.Span), site, d.checker.item(site, d.fault), "always, "+mapType(site).String()); ok {
		d.offer(unsafe, change, "%s", title)
	}
}

// offerUpdate suggests the update that a read misses, as late as it can stand. OpenACC has no other way to copy what is present.
func (d *draft) offerUpdate(direction ir.ClauseKind, e event.BadRead) {
	c, site, read := d.checker, d.checker.updateSite(e), e.At
	if !isOpenACC(site.Directive) || site.Item == nil || site.Item.Span.Expanded || e.Container != nil || e.Basis != nil {
		return
	}
	trace := e.Trace
	if direction == ir.To {
		// An update outside the kernel's queue would race with the work before it.
		if e.Kernel == nil || asyncClause(e.Kernel) != nil {
			return
		}
		read = e.Kernel.Span
		trace = slices.DeleteFunc(slices.Clone(trace), func(s event.Step) bool { return c.directiveAt(s.Span) == c.directiveAt(read) })
	}
	update, after := d.wordsFor(site).update(direction, c.listItem(site)), c.lastStepIn(c.functionAt(read), trace)
	if update.code == "" || !endsMapped(trace) {
		return
	}
	if change, ok := c.text(read).Between(after, read, update.code); ok &&
		(c.canRepeat(site.Function, c.operands(site), site.Directive.Span, change.Span) || c.namesOnlyGlobals(site, read)) {
		d.offer(unsafe, change, "Copy with '%s'", update.words)
	}
}

// operands returns the code that a statement which repeats a site's item takes from it.
func (s *setting) operands(site event.Site) string {
	item := s.listItem(site)
	return item.text + " " + item.bytes
}

// offerClause suggests one more clause on a directive.
func (d *draft) offerClause(s safety, directive *ir.Directive, clause string) {
	if edit, ok := d.checker.text(directive.Span).AddClause(directive, clause); ok {
		d.offer(s, edit, "Add '%s'", clause)
	}
}

// offerText suggests other text for a span.
func (d *draft) offerText(s safety, span ir.Span, text, title string) {
	if edit, ok := d.checker.text(span).Replace(span, text); ok {
		d.offer(s, edit, "%s", title)
	}
}

// offerRelease suggests giving back the reference of an enter data just before the statement at.
func (d *draft) offerRelease(site event.Site, at ir.Span) {
	c, enter := d.checker, site.Directive
	if !isDynamicEntry(site) || site.Item == nil || site.Clause == nil ||
		site.Clause.Mapper != "" || len(site.Clause.Iterators) > 0 || asyncClause(enter) != nil {
		return
	}
	directive, operands := vocabularyOf(enter).release(c.listItem(site)).code, c.operands(site)
	if directive == "" {
		return
	}
	for _, clause := range enter.Clauses {
		if clause.Kind == ir.Device || clause.Kind == ir.If {
			text := c.spelling(clause.Span)
			if text == "" || clause.Applies != ir.OtherConstruct {
				return
			}
			directive, operands = directive+" "+text, operands+" "+text
		}
	}
	edit, ok := c.text(at).Before(at, directive, enter.Span)
	if ok && c.canRepeat(site.Function, operands, enter.Span, edit.Span) {
		d.offer(safe, edit, "Release %s first", c.item(site, d.fault))
	}
}

var identifier = regexp.MustCompile(`[A-Za-z_]\w*`)

// namesOnlyGlobals reports whether a site's item means the same in a later function of its file, at some place.
func (s *setting) namesOnlyGlobals(site event.Site, at ir.Span) bool {
	names := identifier.FindAllString(s.operands(site), -1)
	hasOwn := func(f *ir.Function) bool {
		return f == nil || f.Callee.Method || slices.ContainsFunc(f.Locals, func(local *ir.Local) bool { return slices.Contains(names, local.Name) })
	}
	from := site.Span()
	return from.File == at.File && from.Line < at.Line && !hasOwn(s.function(site.Function, from)) && !hasOwn(s.function(s.functionAt(at), at))
}

// canRepeat reports whether code that is valid at from, in a function, means the same at to.
func (s *setting) canRepeat(function, code string, from, to ir.Span) bool {
	f := s.function(function, from)
	return f != nil && f == s.function(function, to) && s.text(from).MeansTheSame(f, code, from, to)
}
