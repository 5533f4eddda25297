package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func (c *client) hoverParams(name, word string) *protocol.HoverParams {
	params := &protocol.HoverParams{}
	params.TextDocument, params.Position = c.id(name), find(c.texts[name], word).Start
	return params
}

// hover returns the text shown over the first occurrence of word, or "".
func (c *client) hover(name, word string) string {
	c.t.Helper()
	hover, err := c.server.Hover(c.t.Context(), c.hoverParams(name, word))
	must(c.t, err)
	if hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

const mapped = `int main(void) {
  double a[8] = {0}, b[8] = {0}, c[8];
  int n = 8;
  #pragma omp target data map(to: a[0:n])
  {
    #pragma omp target map(to: a[0:n]) \
                       map(from: c)
    for (int i = 0; i < n; i++)
      c[i] = a[i] + b[i];
  }
#if 0
  #pragma omp target update from(a)
#endif
  return c[0] > 0;
}

void library(double *p) {
  #pragma omp target map(tofrom: p[0:1])
  p[0]++;
}
`

func TestHoverSaysWhatADirectiveDoes(t *testing.T) {
	c := start(t)
	c.open("a.c", mapped)
	c.await("analysis", func(r received) bool { return len(r.published) > 0 })
	wantText(t, c.hover("a.c", "target data"), "- `a[0:n]`: allocates on the device, copies to the device, frees the device copy")
	wantText(t, c.hover("a.c", "map(from"),
		"- `a[0:n]`: only changes the reference count",
		"- `c`: allocates on the device, copies to the host, frees the device copy",
		"- `b` (implicit): allocates on the device, copies to the device, copies to the host",
		"- `n` (implicit): passes the value in")
	wantText(t, c.hover("a.c", "map(from"), trafficText("`b` (64 bytes)", "`c` (64 bytes), `b` (64 bytes); 128 bytes in all"))
	wantText(t, c.hover("a.c", "map(tofrom"), "- `p[0:1]`: unknown")
	wantText(t, c.hover("a.c", "map(from"), "\n\nThis kernel was checked.")
	wantText(t, c.hover("a.c", "map(tofrom"), "\n\nThis kernel was not checked: ")
	wantText(t, c.hover("a.c", "update"), "omplint: This directive was not checked: inactive because of `#if 0`. Give the flags")
	wantEqual(t, "hover in a region's body", c.hover("a.c", "c[i]"), "")

	c.change("a.c", strings.Replace(mapped, "int n = 8", "int n = ", 1))
	c.await("failure", func(r received) bool { return strings.Contains(string(encode(r.published)), notAnalysedCode) })
	wantText(t, c.hover("a.c", "target data"), "has not analysed")
}

func TestHoverNamesWhatIsNotMapped(t *testing.T) {
	c := start(t)
	c.open("a.cpp", `template <class Body> void each(int n, Body body) {
  #pragma omp target teams loop
  for (int i = 0; i < n; i++) body(i);
}
int main() {
  double w[2] = {1, 2}, t, *p = w;
  int n = 0;
  #pragma omp target firstprivate(w, p) private(t)
  t = w[0];
  each(1, [w, &n](int i) { n = w[i]; });
}
`)
	c.expect("a.cpp")
	wantText(t, c.hover("a.cpp", "firstprivate"),
		"- `w`: passes the value in, and never back\n",
		"- `p`: passes the pointer in as it is, with no translation\n",
		"- `t`: gives the region a variable of its own, which starts with no value\n")
	wantText(t, c.hover("a.cpp", "teams loop"),
		"- `n` (implicit): passes the value in, and never back\n",
		"- `w` (captured by a lambda): passes the value in, and never back\n",
		"- `n` (captured by a lambda): allocates on the device, copies to the device, copies to the host, frees the device copy\n")
}

func TestHoverKnowsOfUnifiedMemory(t *testing.T) {
	session := openSession(t)
	for flags, preamble := range map[string]string{"": "#pragma omp requires unified_shared_memory\n", "-fopenmp-force-usm": "", "-gpu=mem:unified": ""} {
		c := connect(t, session)
		c.initialize(capable)
		c.write("a.c", preamble+notCopiedBack)
		c.writeDatabase(c.dir, flags, "a.c")
		c.open("a.c", preamble+notCopiedBack)
		c.expect("a.c")
		wantText(t, c.hover("a.c", "map(to"), "- `a`: uses the host's own storage, since memory is unified\n", "- To the host: no copy, but pages of shared memory may move\n")
	}
}

func TestEffectsAsText(t *testing.T) {
	effects := []event.Effect{{Name: "a['`']\n[x](y)", Actions: event.Allocates | event.CopiesToDevice | event.OnlyCounts}}
	const does = ": allocates on the device, copies to the device; at other times only changes the reference count, and copies nothing"
	wantText(t, describeEffects(effects, true), "\n- `a['''] [x](y)`"+does)
	wantText(t, describeEffects(effects, false), "\n- a['`'] [x](y)"+does)
}

func TestCoverageOfALibraryCopy(t *testing.T) {
	call := ir.Span{File: "/src/a.c", Line: 3, Col: 5, EndLine: 4, EndCol: 9}
	lost := event.Loss{Reason: event.NoBody, At: ir.Span{File: "/src/[x](y).c", Line: 8}, Function: "f", Storage: "*p\x1b"}
	d := document{buffer: buffer{path: call.File}, last: &outcome{
		coverage: coverage.Items{coverage.Of(event.Offload{Kind: event.LibraryCopy, Span: call, Gap: lost})},
	}}
	hover := func(line int32, markdown bool) string {
		return strings.Join(describeCoverage(itemsAt(d, line, 6), markdown), "")
	}
	wantText(t, hover(4, false), "This transfer was not checked: '*p<U+001B>' became unknown at [x](y).c:8, in the call of 'f'", "Add the function's file")
	wantText(t, hover(3, true), "`*p<U+001B>` became unknown at \\[x\\](y).c:8, in the call of `f`")
	wantEqual(t, "hover after the call", hover(5, false), "")
	d.last.preview = true
	wantEqual(t, "hover before the rest of the program is analysed", hover(4, false), "")
}
