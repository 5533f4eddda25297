package rules

import (
	"strings"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// offerMapType suggests another map type, with any modifiers before it, for a site's item or, if it
// has none, for its whole clause.
func (d *draft) offerMapType(s safety, site event.Site, mapType string) {
	if site.Clause == nil || site.Clause.Kind != ir.Map {
		return
	}
	if site.Item == nil {
		d.offerText(s, site.Clause.TypeSpan, mapType, "Change the map type to "+quote(mapType))
		return
	}
	if edit, ok := d.checker.text(site.Item.Span).Retype(site.Clause, site.Item, mapType); ok {
		d.offer(s, edit, "Map %s as '%s'", d.checker.item(site, d.fault), mapType)
	}
}

// offerClause suggests one more clause on a directive.
func (d *draft) offerClause(directive *ir.Directive, clause string) {
	if edit, ok := d.checker.text(directive.Span).AddClause(directive, clause); ok {
		d.offer(unsafe, edit, "Add '%s'", clause)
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
	if !isOn(site, ir.TargetEnterData) || site.Item == nil || site.Clause == nil ||
		site.Clause.Mapper != "" || len(site.Clause.Iterators) > 0 || enter.Clause(ir.Nowait) != nil {
		return
	}
	directive := "#pragma omp target exit data " + c.clause("map(release: ", site)
	operands := c.itemText(site)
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

// canRepeat reports whether code that is valid at from, in a function, means the same at to.
func (s *setting) canRepeat(function, code string, from, to ir.Span) bool {
	f := s.function(function, from)
	return f != nil && f == s.function(function, to) && s.text(from).MeansTheSame(f, code, from, to)
}

const taskwait = "#pragma omp taskwait"

// waitFor returns the statement that completes an operation, or "".
func waitFor(op event.Operation) string {
	switch {
	case op.InOtherTask:
		return ""
	case op.Wait == "" && (op.Directive != nil || op.API == "OpenMP"):
		return taskwait
	case op.Wait == "" || strings.HasPrefix(op.Wait, "#") || strings.HasSuffix(op.Wait, ";"):
		return op.Wait
	}
	return op.Wait + ";"
}

// offerWait suggests completing an operation before the place at, in a function. Where no
// statement stands between the two, it suggests not deferring the operation.
func (d *draft) offerWait(op event.Operation, at ir.Span, function string) {
	c, wait := d.checker, waitFor(op)
	if wait == "" || !op.Span.IsValid() {
		return
	}
	start := op.Span
	if op.Directive != nil {
		start = extent(op.Directive)
	}
	// Another API's wait may deadlock, or be refused while its stream is captured.
	s := safety(wait == taskwait)
	if edit, ok := c.text(at).Between(start, at, wait); ok && function == op.Function && c.canRepeat(function, wait, op.Span, edit.Span) {
		d.Waits = append(d.Waits, len(d.SuggestedFixes))
		d.offer(s, edit, "Wait with '%s'", strings.TrimSuffix(wait, ";"))
		return
	}
	if op.Directive != nil && op.Directive.Clause(ir.Nowait) != nil {
		if edit, ok := c.text(op.Directive.Span).RemoveClause(op.Directive.Clause(ir.Nowait)); ok {
			// It gives up the overlap that the author asked for, so it is not done unasked.
			d.offer(unsafe, edit, "Remove 'nowait'")
		}
	}
}
