package lsp

import (
	"context"
	"strings"
	"testing"

	"omplint/internal/driver"
)

func TestPreviewWhileTheProgramIsSlow(t *testing.T) {
	t.Parallel()
	session := openSession(t)
	proceed := make(chan struct{})
	c := connect(t, sessionFunc(func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		if request.Changed {
			select {
			case <-proceed:
			case <-ctx.Done():
			}
		}
		return session.Check(ctx, request)
	}))
	c.initialize(capable)
	const local, distant = "async-local-escape", "section-out-of-bounds"
	const library = `void twice(double *a) {
  #pragma omp target map(tofrom: a[0:8])
  a[0] *= 2;
}
void start(void) {
  double b[8] = {0};
  #pragma omp target map(tofrom: b) nowait
  b[0] = 1;
}
`
	c.write("library.c", library)
	c.write("main.c", "void twice(double *), start(void);\nint main(void) { double a[4] = {0}; twice(a); start(); }\n")
	c.writeDatabase(c.dir, "", "main.c", "library.c")

	c.open("library.c", library)
	c.expect("library.c", local)
	wantText(t, c.hover("library.c", "a[0:8]"), "unknown", "still being analysed")
	proceed <- struct{}{}
	c.expect("library.c", distant, local)

	// The wait mends a finding without touching its line.
	mended := "\n" + strings.Replace(library, "b[0] = 1;\n", "b[0] = 1;\n  #pragma omp taskwait\n", 1)
	c.change("library.c", mended)
	wantEqual(t, "line of the earlier finding", c.expect("library.c", distant)[0].Range.Start.Line, find(mended, "a[0:8]").Start.Line)
	c.change("library.c", mended+"int")
	c.expect("library.c", distant, notAnalysedCode)

	c.write("main.c", "int main(void) {}\n")
	c.change("library.c", mended)
	c.expect("library.c", distant)
	close(proceed)
	c.expect("library.c")
}

// A file alone is checked with its headers, and one note for all would land in the first of them.
func TestPreviewMarksInactiveDirectivesInTheOpenFile(t *testing.T) {
	t.Parallel()
	session := openSession(t)
	c := connect(t, sessionFunc(func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		if request.Changed {
			<-ctx.Done()
		}
		return session.Check(ctx, request)
	}))
	c.initialize(capable)
	const inactive = "#ifdef GPU\n#pragma omp declare target(x)\n#endif\n"
	c.write("a.h", "int x;\n"+inactive)
	c.open("b.c", "#include \"a.h\"\n"+inactive)
	wantText(t, messageOf(c.expect("b.c", notAnalysedCode)[0]), "this directive is inactive because GPU is not defined")
}
