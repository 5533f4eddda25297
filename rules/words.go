package rules

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func quote(code string) string { return "'" + code + "'" }

// quoteOr quotes code, or gives a phrase in its place if it is empty.
func quoteOr(code, phrase string) string {
	if code == "" {
		return phrase
	}
	return quote(code)
}

// usedName names the storage as the faulty step spells it.
func usedName(f event.Fault) string { return quoteOr(cmp.Or(f.Name, f.Storage.Name), "the storage") }

// declaredName names the storage as it was declared.
func declaredName(f event.Fault) string {
	if f.Container != nil && f.Container.Name != "" {
		return quote(f.Container.Name)
	}
	return quoteOr(cmp.Or(f.Storage.Name, f.Name), "the storage")
}

func functionName(name string) string {
	if isLambda(name) {
		return "the lambda"
	}
	return quoteOr(name, "the function")
}

func isLambda(function string) bool { return strings.Contains(function, "(lambda)") }

// itemText is a list item in the user's spelling, for use in code.
func (s *setting) itemText(site event.Site) string {
	if site.Item == nil {
		return site.Name
	}
	return cmp.Or(s.spelling(site.Item.Span), site.Item.Text, site.Name)
}

// item names the storage as a site spells it.
func (s *setting) item(site event.Site, f event.Fault) string {
	if site.Caller != nil && site.Caller.Name != "" {
		return quote(site.Caller.Name)
	}
	return quoteOr(s.itemText(site), usedName(f))
}

// listItem spells a site's item for a directive or a call that repeats it.
func (s *setting) listItem(site event.Site) listItem {
	item := listItem{text: cmp.Or(s.itemText(site), "...")}
	if isOn(site, ir.Routine) && site.Item != nil && len(site.Item.Dims) == 1 {
		item.bytes = cmp.Or(s.spelling(site.Item.Dims[0].LengthSpan), site.Item.Dims[0].LengthText)
	}
	return item
}

// update words an update in a direction, or a wrapper's call that makes one. A bare name would update a pointer, not its target,
// so only a list item is repeated as code.
func (d *draft) update(direction ir.ClauseKind, site event.Site) string {
	switch call := wrapperCopyCall(direction, site, d.fault); {
	case call != "":
		return quote(call)
	case site.Item != nil:
		return quote(d.wordsFor(site).update(direction, d.checker.listItem(site)).words)
	case direction == ir.To:
		return d.sprintf("{a 'target update to'} of %s", usedName(d.fault))
	}
	return d.sprintf("{a 'target update from'} of %s", usedName(d.fault))
}

func (d *draft) copier(site event.Site) string    { return d.wordsFor(site).copier(site) }
func (d *draft) howMapped(site event.Site) string { return d.wordsFor(site).howMapped(site) }

func (d *draft) remap(site event.Site, to ir.MapType) string { return d.wordsFor(site).remap(site, to) }

func isAllocated(storage event.Storage) bool {
	return storage.Class == event.Heap || storage.Class == event.Contained || storage.Class == event.DeviceHeap
}

// elements words a range, such as "elements 0 to n - 1", or returns "" if it is not known.
func elements(r event.Range) string {
	if r.First == "" || r.End == "" {
		return ""
	}
	last := minusOne(r.End)
	if last == r.First {
		return "element " + last
	}
	return fmt.Sprintf("elements %s to %s", r.First, last)
}

// minusOne spells an expression less one: "n + 3" gives "n + 2", and "n" gives "n - 1".
func minusOne(sum string) string {
	at := max(strings.LastIndex(sum, " + "), strings.LastIndex(sum, " - "), 0)
	last, err := strconv.ParseInt(strings.ReplaceAll(sum[at:], " ", ""), 10, 64)
	switch last--; {
	case err != nil:
		return sum + " - 1"
	case at == 0:
		return strconv.FormatInt(last, 10)
	case last == 0:
		return sum[:at]
	case last < 0:
		return fmt.Sprintf("%s - %d", sum[:at], -last)
	}
	return fmt.Sprintf("%s + %d", sum[:at], last)
}

func readsOrWrites(write bool) string {
	if write {
		return "writes"
	}
	return "reads"
}

func readOrWritten(write bool) string {
	if write {
		return "written"
	}
	return "read"
}

// dies words a death, to follow the name of the storage.
func dies(how event.Death) string {
	return [...]string{event.ScopeEnd: "goes out of scope", event.Freed: "is freed", event.Reallocated: "is reallocated", event.HandedOut: "is returned"}[how]
}

func accessAction(write bool) finding.Action {
	if write {
		return finding.Write
	}
	return finding.Read
}
