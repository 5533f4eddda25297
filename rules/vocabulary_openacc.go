package rules

import (
	"cmp"
	"fmt"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/rules/internal/edit"
)

var (
	dataClauses = map[ir.MapType]string{
		ir.MapAlloc: "create", ir.MapTo: "copyin", ir.MapFrom: "copyout", ir.MapToFrom: "copy", ir.MapRelease: "delete",
	}
	updateClauses = map[ir.ClauseKind]string{ir.To: "device", ir.From: "self"}
)

// openACCDirectives speaks of the clauses of "#pragma acc".
type openACCDirectives struct{}

func (openACCDirectives) term(openMP string) string { return cmp.Or(openACCTerms[openMP], openMP) }

func (openACCDirectives) copier(site event.Site) string {
	if site.Clause == nil {
		return "its implicit 'copy'"
	}
	return "its " + quoteOr(site.Clause.Name, "clause")
}

func (openACCDirectives) howMapped(site event.Site) string {
	return "is in a " + quoteOr(site.Clause.Name, "data") + " clause"
}

func (openACCDirectives) remap(_ event.Site, to ir.MapType) string {
	return "use " + quote(dataClauses[to]) + " for it"
}

func (openACCDirectives) retype(text *edit.Text, site event.Site, item string, to ir.MapType) (finding.Edit, string, bool) {
	name, modifiers := dataClauses[to], ""
	if site.Clause.Zero && to == ir.MapFrom {
		modifiers = "zero: "
	}
	change, ok := text.Rename(site.Clause, site.Item, name+"("+modifiers)
	if site.Item == nil {
		return change, fmt.Sprintf("Change '%s' to '%s'", site.Clause.Name, name), ok
	}
	return change, fmt.Sprintf("Use '%s' for %s", name, item), ok
}

func (openACCDirectives) dataClause(t ir.MapType, item string) string {
	return dataClauses[t] + "(" + item + ")"
}

func (openACCDirectives) update(direction ir.ClauseKind, item listItem) statement {
	return pragma(ir.OpenACC, fmt.Sprintf("update %s(%s)", updateClauses[direction], item.text))
}

func (w openACCDirectives) release(item listItem) statement {
	return pragma(ir.OpenACC, "exit data "+w.dataClause(ir.MapRelease, item.text))
}

// openACCRoutines speaks of acc_copyin and its like. What has no routine is said as for a directive.
type openACCRoutines struct{ openACCDirectives }

func (w openACCRoutines) term(openMP string) string {
	return cmp.Or(routineTerms[openMP], w.openACCDirectives.term(openMP))
}

func (openACCRoutines) copier(site event.Site) string { return quote(site.Directive.Name) }

func (openACCRoutines) howMapped(site event.Site) string {
	return "is given to " + quote(site.Directive.Name)
}

func (openACCRoutines) remap(site event.Site, to ir.MapType) string {
	return "call " + quote(routineFor(site, to)) + " in its place"
}

func (openACCRoutines) retype(text *edit.Text, site event.Site, _ string, to ir.MapType) (finding.Edit, string, bool) {
	name := routineFor(site, to)
	change, ok := text.Replace(site.Directive.NameSpan, name)
	return change, "Call " + quote(name), ok && text.Spelling(site.Directive.NameSpan) == site.Directive.Name
}

// routineFor names the routine of another map type that takes the same arguments as a site's.
func routineFor(site event.Site, t ir.MapType) string {
	name := "acc_" + dataClauses[t]
	for _, suffix := range []string{"_finalize", "_async"} {
		if strings.Contains(site.Directive.Name, suffix) {
			name += suffix
		}
	}
	return name
}

func (openACCRoutines) update(direction ir.ClauseKind, item listItem) statement {
	return routineCall("acc_update_"+updateClauses[direction], item)
}

func (openACCRoutines) release(item listItem) statement { return routineCall("acc_delete", item) }

// routineCall has no code if the size is not known.
func routineCall(name string, item listItem) statement {
	call := statement{words: fmt.Sprintf("%s(%s, %s)", name, item.text, cmp.Or(item.bytes, "..."))}
	if item.bytes != "" {
		call.code = call.words + ";"
	}
	return call
}
