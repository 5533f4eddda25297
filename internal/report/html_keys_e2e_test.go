//go:build e2e

package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	chosenPlace = "article .about .place"
	// findingTop is how far the chosen finding's start lies below the window's.
	findingTop = `document.querySelector("article:not([hidden])").getBoundingClientRect().top`
)

// inBothLayouts opens a report of 120 findings in a wide window and in a narrow one.
func inBothLayouts(t *testing.T, test func(b tab)) {
	for name, width := range map[string]int64{"wide": 1440, "narrow": 420} {
		t.Run(name, func(t *testing.T) {
			b := open(t, longReport(t, 120))
			b.do(chromedp.EmulateViewport(width, 700))
			test(b)
		})
	}
}

func (b tab) wantFocus(selector string) {
	b.t.Helper()
	b.await("the focus is on "+selector, `document.activeElement.matches("`+selector+`")`)
}

// wantScroll requires that one key scrolls the finding down, and that another brings it back.
func (b tab) wantScroll(down, up string) {
	b.t.Helper()
	before := evaluate[float64](b, findingTop)
	b.press(down)
	b.await(fmt.Sprintf("%+q scrolls down", down), fmt.Sprintf("%s < %f - 30", findingTop, before))
	b.press(up)
	b.await(fmt.Sprintf("%+q scrolls up", up), fmt.Sprintf("%s > %f - 2", findingTop, before))
}

func TestPageKeysScrollTheFinding(t *testing.T) {
	inBothLayouts(t, func(b tab) {
		for _, way := range []struct {
			choose func()
			place  string
		}{
			{func() {}, "a.c:1 in f"},
			{func() { b.click("#entries a:nth-child(2)") }, "a.c:2 in f"},
			{func() { b.press("jjjk") }, "a.c:4 in f"},
			{func() { b.press("/", "a.c:77", kb.Enter) }, "a.c:77 in f"},
			{func() { b.press("/", "a.c:88", kb.Escape) }, "a.c:88 in f"},
			{func() { b.click("h1") }, "a.c:88 in f"},
		} {
			way.choose()
			b.wantVisible(chosenPlace, way.place)
			b.wantScroll(kb.PageDown, kb.PageUp)
			b.wantScroll(kb.ArrowDown, kb.ArrowUp)
			b.wantScroll(" ", kb.PageUp)
		}
	})
}

func TestPageIsAFewTabsDeep(t *testing.T) {
	inBothLayouts(t, func(b tab) {
		b.wantVisible("kbd", "j", "k", "/", "Esc", "↓", "PgDn", "Tab")
		b.press(kb.Tab)
		b.wantFocus(".card")

		// Past the rule and the one level, to the list.
		b.press("/", strings.Repeat(kb.Tab, 3), kb.ArrowDown, kb.ArrowDown, kb.ArrowDown, kb.ArrowUp)
		b.wantFocus(".entry:nth-child(3)")
		b.wantVisible(chosenPlace, "a.c:3 in f")
		b.press(kb.Tab)
		b.wantFocus(".card")

		b.press("/", strings.Repeat(kb.Tab, 3), kb.ArrowDown, kb.Enter)
		b.wantFocus("article")
		b.await("the finding starts in the upper part of the window", findingTop+" >= 0 && "+findingTop+" < 100")

		evaluate[bool](b, "history.back(), true")
		b.wantVisible(chosenPlace, "a.c:3 in f")
	})
}

func TestPageSetsTheListOffInANarrowWindow(t *testing.T) {
	b := open(t, longReport(t, 10))
	b.do(chromedp.EmulateViewport(420, 700))
	b.await("there is a gap below the list", findingTop+` - document.querySelector("nav").getBoundingClientRect().bottom >= 16`)
}
