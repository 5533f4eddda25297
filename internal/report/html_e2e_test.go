//go:build e2e

package report_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"omplint/internal/finding"
	"omplint/internal/report"
)

// tab is a report open in Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
	url string
}

func open(t *testing.T, r *report.Report) tab {
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, []byte(written(t, report.HTML, r)), 0o644))

	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WindowSize(1440, 900), chromedp.StartTimeout(time.Minute), chromedp.DisableGPU,
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	b := tab{t, ctx, "file://" + path}
	b.do(chromedp.Navigate(b.url))
	return b
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

func evaluate[T any](b tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	must(b.t, err)
	return value
}

// wantVisible waits for the elements that can be seen to hold these texts.
func (b tab) wantVisible(selector string, want ...string) {
	b.t.Helper()
	var got []string
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		got = evaluate[[]string](b, `[...document.querySelectorAll('`+selector+`')].filter(e => e.checkVisibility()).map(e => e.textContent)`)
		if slices.Equal(got, want) {
			return
		}
	}
	b.t.Errorf("%s shows %q, want %q", selector, got, want)
}

func (b tab) click(selector string) { b.do(chromedp.Click(chromedp.CSS(selector))) }

// press types as a keyboard does. chromedp.KeyEvent would send a key's character even if the page cancels the key.
func (b tab) press(keys ...string) {
	b.t.Helper()
	for _, key := range strings.Join(keys, "") {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
				_, err := cdp.Call(ctx, target, input.DispatchKeyEvent, event)
				return err
			}))
		}
	}
}

// await waits for a condition to hold. It gives up only to end a test that has failed.
func (b tab) await(what, condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !evaluate[bool](b, condition); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("expected that %s", what)
		}
	}
}

// longReport has a finding on each of n lines, and each is several windows tall.
func longReport(t *testing.T, n int) *report.Report {
	p := newProject(t, map[string]string{"a.c": strings.Repeat("f(a);\n", n)})
	var findings []finding.Finding
	for _, span := range p.all("a.c", "f(a)") {
		f := plainFinding(span)
		f.Steps = slices.Repeat([]finding.Step{{Span: span, Message: strings.Repeat("a long step ", 100)}}, 6)
		findings = append(findings, f)
	}
	return p.report(findings...)
}

const patience = 30 * time.Second

const (
	listed = "nav .place"
	chosen = "article .about b"
)

func TestPageFiltersAndSelects(t *testing.T) {
	r := sample(t)
	b := open(t, r)
	b.wantVisible(listed, "src/kernels.h:2", "src/solver.c:6")
	b.wantVisible(chosen, "stale-device-read")
	b.wantVisible(".notices .level", "error", "note")

	b.click("nav a.warning")
	b.wantVisible(chosen, "missing-exit-data")
	b.press("k")
	b.wantVisible(chosen, "stale-device-read")

	b.click("input[value=error]")
	b.wantVisible(listed, "src/solver.c:6")
	b.wantVisible(chosen, "missing-exit-data")
	b.click("input[value=error]")

	b.press("/", "KERNELS.h smooth")
	b.wantVisible(listed, "src/kernels.h:2")
	b.wantVisible("#shown", "1 of 2 shown")
	b.do(chromedp.SendKeys(chromedp.CSS("#rule"), "m"))
	b.wantVisible(chosen)
	b.wantVisible("#nothing", "No finding matches the filters.")

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"#f-"+r.Results[1].Fingerprint))
	b.wantVisible(chosen, "missing-exit-data")
}

func TestPageFiltersByWhatIsOnThePath(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "f(a);\ng(a);\n", "io/upload.c": "send(a);\n", "kernel.h": "run(a);\n"})
	far := plainFinding(p.at("a.c", "f(a)"))
	far.Steps = []finding.Step{
		{Span: p.at("io/upload.c", "send"), Action: finding.Write, Function: "Grid::prepare"},
		{Span: far.Span, Message: "'relay' is called"},
	}
	far.Related = []finding.Related{{Span: p.at("kernel.h", "run")}}
	b := open(t, p.report(far, plainFinding(p.at("a.c", "g(a)"))))
	for _, words := range []string{"io/upload.c", "grid::prepare", "relay", "kernel.h"} {
		b.press("/", words, kb.Enter)
		b.wantVisible(listed, "a.c:1")
		b.press("/", kb.Backspace, kb.Escape)
		b.wantVisible(listed, "a.c:1", "a.c:2")
	}
}

func TestPageCountsSuppressedFindingsApart(t *testing.T) {
	r := longReport(t, 3)
	r.Results[0].Suppression, r.Summary.Suppressed = &report.Suppression{}, 1
	b := open(t, r)
	b.wantVisible(".verdict", "2 errors (1 suppressed)")
	b.wantVisible(".levels label", " error 2", " suppressed 1")
	b.wantVisible("#shown", "2 of 2 shown (and 1 of 1 suppressed)")
	b.wantVisible(listed, "a.c:2", "a.c:3", "a.c:1")
	if got := evaluate[string](b, `document.querySelector("#rule option:last-child").text`); got != "stale-device-read (2 and 1 suppressed)" {
		t.Errorf("the rule is offered as %q", got)
	}
	b.click("input[value=error]")
	b.wantVisible("#shown", "0 of 2 shown (and 1 of 1 suppressed)")
	b.wantVisible(listed, "a.c:1")
}

func TestPageShowsProminentNotesUnfolded(t *testing.T) {
	r := longReport(t, 1)
	r.Notices = []report.Notice{{Level: finding.Note, Help: "folded"}, {Level: finding.Note, Help: "in plain sight", Prominent: true}}
	open(t, r).wantVisible(".remedy", "in plain sight")
}

func TestPageDrawsTheLanesBesideTheSource(t *testing.T) {
	b := open(t, sample(t))
	sides := evaluate[[]string](b, `(() => {
		const lanes = document.querySelector(".lanes").getBoundingClientRect();
		const middle = lanes.left + lanes.width / 2;
		return [...document.querySelectorAll("article:first-child .card")].map(card => {
			const box = card.getBoundingClientRect();
			return box.right < middle ? "host" : box.left > middle - 20 ? "device" : "between";
		});
	})()`)
	if want := []string{"between", "host", "host", "device", "device"}; !slices.Equal(sides, want) {
		t.Errorf("the steps lie at %v, want %v", sides, want)
	}
	if !evaluate[bool](b, `document.querySelector(".lanes").getBoundingClientRect().right < document.querySelector(".listing").getBoundingClientRect().left`) {
		t.Error("the source is not beside the lanes")
	}
	b.wantVisible(".count", "count 1", "count 2")
	b.wantVisible(".step.faulty .what", "the kernel reads the old value")
	b.wantVisible(".legend span", "on the device")
	b.wantVisible(".own mark", "v[0:n]")

	b.click(`.card[data-step="2"]`)
	b.wantVisible(".line.lit .code", "  u[0] = 1.0; /* boundary */")
	b.click(`.marks [data-step="5"]`)
	b.wantVisible(".step.lit .what", "the kernel reads the old value")

	// A path that marks no step ends in the finding.
	b.click("nav a.warning")
	b.wantVisible(".step.faulty .what", "u[0:n] stays mapped on this return")

	b.do(chromedp.EmulateViewport(390, 800))
	if !evaluate[bool](b, `document.documentElement.scrollWidth <= 390`) {
		t.Error("the page is wider than a phone")
	}
}

func TestPageShowsHowLongAnOperationIsPending(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "int x;\nsend(&x);\nreturn;\n"})
	f := plainFinding(p.at("a.c", "&x"))
	f.Steps = []finding.Step{
		{Span: p.at("a.c", "x"), Action: finding.Allocate, Count: finding.NoCount},
		{Span: f.Span, Action: finding.Queue, Count: finding.NoCount},
		{Span: p.at("a.c", "return"), Action: finding.Release, Count: finding.NoCount, Faulty: true},
	}
	b := open(t, p.report(f))
	b.wantVisible(".queued-after .where", "line 2", "line 3")
	b.wantVisible(".legend span", "an operation may be pending")
}

func TestPageUnfoldsTheCoverage(t *testing.T) {
	b := open(t, sample(t))
	b.wantVisible(".cause summary")
	b.click(".coverage > summary")
	b.click(".cause summary")
	b.wantVisible(".items .place", "src/solver.c:4", "src/solver.c:9")
}

func TestPageUnfoldsTheTraffic(t *testing.T) {
	b := open(t, withTraffic(t, 1))
	b.wantVisible(".traffic .size")
	b.click(".traffic > summary")
	b.wantVisible(".traffic .size", "80,000 bytes", "8 bytes", "8 * (m<n) bytes")

	b = open(t, withTraffic(t, 300))
	b.click(".traffic > summary")
	b.await("hundreds of kernels leave room for the finding", `document.querySelector(".traffic").open && document.querySelector("main").clientHeight > innerHeight * 0.4`)
	b.do(chromedp.EmulateViewport(390, 800))
	b.await("the table fits a phone", `document.querySelector(".traffic").scrollWidth <= 390`)
}

func TestPageShowsSourceAsText(t *testing.T) {
	const markup = `</td></script><script>document.title="ran"</script><img src=x onerror=document.title="ran">&lt;`
	const name = `"><img src=x>.c`
	p := newProject(t, map[string]string{name: "f(a); // " + markup + "\n"})
	f := plainFinding(p.at(name, "f(a)"))
	f.Message, f.Function = markup, markup
	f.Steps = []finding.Step{{Span: f.Span, Message: markup, Faulty: true}}
	b := open(t, p.report(f))

	b.wantVisible(".code", "f(a); // "+markup)
	b.wantVisible("h2, .what", markup, markup)
	b.wantVisible(".listing h3", name)
	if title := evaluate[string](b, "document.title"); !strings.HasPrefix(title, "omplint") {
		t.Errorf("the title became %q", title)
	}
	if n := evaluate[int](b, `document.querySelectorAll("[src], link, a:not([href^='#'])").length`); n != 0 {
		t.Errorf("%d elements refer to something outside the page", n)
	}
	const addScript = `document.body.append(Object.assign(document.createElement("script"), {text: "document.title = 'ran'"})); document.title`
	if evaluate[string](b, addScript) == "ran" {
		t.Error("the page's policy lets another script run")
	}
}
