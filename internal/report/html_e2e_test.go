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

	"github.com/chromedp/chromedp"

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

	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WindowSize(1440, 900), chromedp.StartTimeout(time.Minute), chromedp.DisableGPU,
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
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		got = evaluate[[]string](b, `[...document.querySelectorAll('`+selector+`')].filter(e => e.checkVisibility()).map(e => e.textContent)`)
		if slices.Equal(got, want) {
			return
		}
	}
	b.t.Errorf("%s shows %q, want %q", selector, got, want)
}

func (b tab) click(selector string) { b.do(chromedp.Click(chromedp.CSS(selector))) }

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
	b.do(chromedp.KeyEvent("k"))
	b.wantVisible(chosen, "stale-device-read")

	b.click("input[value=error]")
	b.wantVisible(listed, "src/solver.c:6")
	b.wantVisible(chosen, "missing-exit-data")
	b.click("input[value=error]")

	b.do(chromedp.KeyEvent("/"), chromedp.KeyEvent("KERNELS.h smooth"))
	b.wantVisible(listed, "src/kernels.h:2")
	b.wantVisible("#shown", "1 of 2 shown")
	b.do(chromedp.SendKeys(chromedp.CSS("#rule"), "m"))
	b.wantVisible(chosen)
	b.wantVisible("#nothing", "No finding matches the filters.")

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"#f-"+r.Results[1].Fingerprint))
	b.wantVisible(chosen, "missing-exit-data")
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
	b.wantVisible(".legend span", "mapped")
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
