package lsp

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"omplint/internal/driver"
)

// copyExample writes examples/heat, which has no database, and returns the texts of its sources.
func (c *client) copyExample() (main, rod string) {
	must(c.t, os.CopyFS(c.dir, os.DirFS("../../examples/heat")))
	c.write(".git/HEAD", "")
	read := func(name string) string {
		text, err := os.ReadFile(c.path(name))
		must(c.t, err)
		return string(text)
	}
	return read("main.c"), read("rod.c")
}

// startSlow starts a server for which every whole program takes long enough to call for previews.
func startSlow(t *testing.T) *client {
	session := openSession(t)
	c := connect(t, sessionFunc(func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		if request.Changed {
			time.Sleep(noticeable)
		}
		return session.Check(ctx, request)
	}))
	c.initialize(capable)
	return c
}

// history returns the diagnostics that a file has had since the last call.
func (c *client) history(name string) (all [][]protocol.Diagnostic) {
	c.record(func(r *received) {
		for _, p := range r.published {
			if p.URI == c.uri(name) {
				all = append(all, p.Diagnostics)
			}
		}
		r.published = nil
	})
	return all
}

// awaitWholeProgram waits until the hover over a directive no longer speaks of an analysis under way.
func (c *client) awaitWholeProgram(name string) {
	c.await("end of the analysis", func(received) bool { return !strings.Contains(c.hover(name, "omp target"), "still") })
}

func TestSuppressionsKeepTheirVerdictsWhileTyping(t *testing.T) {
	t.Parallel()
	const unused = "unused-suppression"
	c := startSlow(t)
	main, rod := c.copyExample()
	main = strings.NewReplacer(
		"  rod_release", "  // omplint: ignore stale-host-read -- valid\n  rod_release",
		"  rod_upload", "  // omplint: ignore stale-device-read -- idle\n  rod_upload").Replace(main)
	c.open("rod.c", rod)
	c.open("main.c", main)
	c.expect("main.c", unused)
	c.history("main.c")

	c.change("rod.c", rod+"int")
	c.expect("main.c", notAnalysedCode, unused)
	c.change("rod.c", rod+"int m;")
	c.expect("main.c", unused)
	for _, typed := range []string{"\n", "\n\n", "\nint", "\nint n;"} {
		c.change("main.c", main+typed)
		c.awaitWholeProgram("rod.c")
	}
	c.expect("main.c", unused)
	for _, diagnostics := range c.history("main.c") {
		diagnostics = slices.DeleteFunc(diagnostics, func(d protocol.Diagnostic) bool { return d.Code == protocol.String(notAnalysedCode) })
		if len(diagnostics) != 1 || !strings.Contains(messageOf(diagnostics[0]), "silences no stale-device-read") {
			t.Errorf("main.c showed %s", encode(diagnostics))
		}
	}

	// After an edit here, what was said of the comment may be out of date.
	c.change("rod.c", rod+"int")
	c.change("main.c", main)
	c.expect("main.c", notAnalysedCode)
}

func TestTroubleOfAFileWithNothingToCheckIsShownOnce(t *testing.T) {
	c := start(t)
	_, rod := c.copyExample()
	c.write("about.c", "#include \"generated.h\"\n")
	c.writeDatabase(c.dir, "", "about.c", "main.c", "rod.c")
	c.open("rod.c", rod)
	d := c.expect("about.c", "")[0]
	wantText(t, messageOf(d), "skipped", "generated.h")
	wantEqual(t, "severity", d.Severity, protocol.DiagnosticSeverityWarning)
	c.expect("rod.c")
}

func TestACallerThatIsSkippedMayHideFindings(t *testing.T) {
	c := start(t)
	main, rod := c.copyExample()
	c.write("main.c", "#include \"generated.h\"\n"+main)
	c.open("rod.c", rod)
	wantText(t, messageOf(c.expect("rod.c", notAnalysedCode)[0]), "findings may be missing", "calls of 'rod_download'", "generated.h")
}

func TestAFaultOfTheConfigurationIsNoFailureOfTheProgram(t *testing.T) {
	c := start(t)
	c.write(".omplint.toml", "build-dir = \"absent\"\n")
	c.open("a.c", misspelt)
	wantText(t, messageOf(c.expect(".omplint.toml", "")[0]), "build-dir is not used")
	c.expect("a.c", ignored)
}

func TestAFileThatIsCheckedAloneSaysSoAllTheTime(t *testing.T) {
	t.Parallel()
	c := startSlow(t)
	_, rod := c.copyExample()
	for i := range 400 {
		c.write(fmt.Sprintf("other/%d.c", i), "")
	}
	c.write("gpu/rod.c", rod)
	c.write("gpu/rod.h", "")
	c.write("gpu/user.c", "#include \"rod.h\"\n")
	c.open("gpu/rod.c", rod)
	d := c.expect("gpu/rod.c", notAnalysedCode)[0]
	wantText(t, messageOf(d), "this file was checked only with")
	wantEqual(t, "severity", d.Severity, protocol.DiagnosticSeverityInformation)
	for _, typed := range []string{"\n", "\n\n"} {
		c.change("gpu/rod.c", rod+typed)
		c.awaitWholeProgram("gpu/rod.c")
	}
	for _, diagnostics := range c.history("gpu/rod.c") {
		wantEqual(t, "codes", fmt.Sprint(codesOf(diagnostics)), "["+notAnalysedCode+"]")
	}
}

func TestANewSourceIsNoticed(t *testing.T) {
	t.Parallel()
	c := start(t)
	main, rod := c.copyExample()
	must(t, os.Remove(c.path("main.c")))
	c.open("rod.c", rod)
	c.expect("rod.c")
	c.write("main.c", main)
	c.expect("main.c", stale)
}

func TestANewBuildDirectoryIsNoticed(t *testing.T) {
	t.Parallel()
	c := start(t)
	source := "#ifdef GPU\n" + misspelt + "#endif\n#ifndef GPU\n#error no GPU\n#endif\n"
	c.write(".git/HEAD", "")
	c.write("src/a.c", source)
	c.open("src/a.c", source)
	c.expect("src/a.c", notAnalysedCode)
	c.history("src/a.c")

	must(t, os.Mkdir(c.path("build-gpu"), 0o700))
	c.expect("src/a.c", notAnalysedCode)
	c.write("build-gpu/compile_commands.json", fmt.Sprintf(`[{"directory": %q, "file": "src/a.c", "command": "cc -fopenmp -DGPU -c src/a.c"}]`, c.dir))
	c.expect("src/a.c", ignored)
}
