package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"omplint/internal/event"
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
	wantText(t, c.hover("a.c", "map(tofrom"), "- `p[0:1]`: unknown")
	wantText(t, c.hover("a.c", "update"), "inactive")
	wantEqual(t, "hover in a region's body", c.hover("a.c", "c[i]"), "")

	c.change("a.c", strings.Replace(mapped, "int n = 8", "int n = ", 1))
	c.await("failure", func(r received) bool { return strings.Contains(string(encode(r.published)), notAnalysedCode) })
	wantText(t, c.hover("a.c", "target data"), "has not analysed")
}

func TestEffectsAsText(t *testing.T) {
	effects := []event.Effect{{Name: "a['`']\n[x](y)", Actions: event.Allocates | event.CopiesToDevice | event.OnlyCounts}}
	const does = ": allocates on the device, copies to the device; at other times only changes the reference count, and copies nothing"
	wantText(t, describeEffects(effects, true), "\n- `a['''] [x](y)`"+does)
	wantText(t, describeEffects(effects, false), "\n- a['`'] [x](y)"+does)
}
