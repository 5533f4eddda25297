package lsp

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	ignored = "ignored-directive"
	stale   = "stale-host-read"
)

const misspelt = `void scale(double *a, int n) {
  #pragma opm target map(tofrom: a[0:n])
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
`

const notCopiedBack = `int main(void) {
  double a[8];
  for (int i = 0; i < 8; i++)
    a[i] = i;
  #pragma omp target map(to: a)
  for (int i = 0; i < 8; i++)
    a[i] = 2 * i;
  return a[1] > 1;
}
`

func respelt(text string) string { return strings.Replace(text, "opm", "omp", 1) }

// writeDatabase lists sources, spelt from dir, in build/compile_commands.json.
func (c *client) writeDatabase(dir, flags string, sources ...string) {
	var entries []map[string]string
	for _, name := range sources {
		entries = append(entries, map[string]string{"directory": dir, "file": name, "command": "cc -fopenmp " + flags + " -c " + name})
	}
	text, err := json.Marshal(entries)
	must(c.t, err)
	c.write("build/compile_commands.json", string(text))
}

func TestUnsavedTextIsWhatCounts(t *testing.T) {
	c := start(t)
	c.write("a.c", respelt(misspelt))
	c.open("a.c", misspelt)
	d := c.expect("a.c", ignored)[0]
	wantEqual(t, "range", d.Range, find(misspelt, "opm"))
	wantEqual(t, "source", d.Source, protocol.NewOptional("omplint"))

	c.change("a.c", respelt(misspelt))
	c.expect("a.c")
	c.change("a.c", misspelt)
	c.expect("a.c", ignored)
	c.close("a.c")
	c.expect("a.c")
}

func TestOnlyWhatMattersIsSaidOfSkippedCode(t *testing.T) {
	c := start(t)
	c.open("plain.c", "int half(int n) { return n /")
	c.expect("plain.c")
	c.open("off.c", "#ifdef GPU\n"+respelt(misspelt)+"#endif\n")
	d := c.expect("off.c", notAnalysedCode)[0]
	wantText(t, messageOf(d), "nothing was checked", "inactive because GPU is not defined", "-DGPU")
	wantEqual(t, "severity if all is inactive", d.Severity, protocol.DiagnosticSeverityInformation)
	c.change("off.c", c.texts["off.c"]+respelt(strings.Replace(misspelt, "scale", "active", 1)))
	wantEqual(t, "severity if a part is", c.expect("off.c", "")[0].Severity, protocol.DiagnosticSeverityHint)
}

func TestBufferWithNoFile(t *testing.T) {
	t.Chdir(t.TempDir()) // which is the project of a buffer with no name
	c := start(t)
	for _, address := range []uri.URI{"file:///", "git:/a.c", "untitled:Untitled-1"} {
		must(t, c.server.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{
			TextDocument: protocol.TextDocumentItem{URI: address, LanguageID: protocol.LanguageKindC, Text: misspelt},
		}))
	}
	c.open("new.c", misspelt)
	c.expect("new.c", ignored)
	seen := c.await("second file", func(r received) bool { return len(r.published) > 1 })
	for _, p := range seen.published {
		if p.URI != c.uri("new.c") {
			wantEqual(t, "file", p.URI, "untitled:Untitled-1")
			wantEqual(t, "codes", fmt.Sprint(codesOf(p.Diagnostics)), "["+ignored+"]")
		}
	}
}

func TestHeaders(t *testing.T) {
	c := start(t)
	const includer = "#include \"scale.h\"\nvoid f(double *a) { scale(a, 4); }\n"
	header := "static " + misspelt
	c.write("scale.h", header)
	c.write("a.c", includer)
	c.write("b.c", strings.Replace(includer, "f(", "g(", 1))
	c.writeDatabase(c.dir, "", "a.c", "b.c")

	c.open("a.c", includer)
	wantEqual(t, "range in a closed header", c.expect("scale.h", ignored)[0].Range, find(header, "opm"))
	c.change("a.c", "int nothing;\n")
	c.write("b.c", "int more;\n")
	c.expect("scale.h")

	c.change("a.c", includer)
	c.open("scale.h", header)
	c.expect("scale.h", ignored)
	c.change("scale.h", respelt(header))
	c.expect("scale.h")
	c.close("scale.h") // and lose the change
	c.expect("scale.h", ignored)
	c.close("a.c")
	c.expect("scale.h")
}

func TestEditReachesTheRestOfTheProgram(t *testing.T) {
	c := start(t)
	const fetch = "#pragma omp target update from(a[0:8])\n"
	const library = "void fetch(double *a) {\n" + fetch + "}\n"
	program := "void fetch(double *a);\n" + strings.NewReplacer(
		"  #pragma omp target map(to: a)\n", "  #pragma omp target enter data map(to: a)\n  #pragma omp target\n",
		"  return", "  fetch(a);\n  #pragma omp target exit data map(release: a)\n  return").Replace(notCopiedBack)
	c.write("main.c", program)
	c.write("fetch.c", library)
	c.writeDatabase(c.dir, "", "main.c", "fetch.c")
	c.open("main.c", program)
	c.open("fetch.c", library)
	c.expect("main.c")
	c.change("fetch.c", strings.Replace(library, fetch, "", 1))
	c.expect("main.c", stale)

	c.change("fetch.c", library+"int")
	c.expect("fetch.c", notAnalysedCode)
	wantText(t, messageOf(c.expect("main.c", notAnalysedCode, stale)[0]), "a part of the program failed: fetch.c:4:")
}

func TestProjectBehindALink(t *testing.T) {
	for _, spelling := range []struct{ editor, database string }{{"link", "real"}, {"real", "link"}} {
		c := start(t)
		source := "#ifdef GPU\n" + misspelt + "#endif\n"
		c.write("real/a.c", respelt(source))
		must(t, os.Symlink("real", c.path("link")))
		c.writeDatabase(c.path(spelling.database), "-DGPU", "a.c")
		c.open(spelling.editor+"/a.c", source)
		c.expect(spelling.editor+"/a.c", ignored)
	}
}

func TestStepsAndRulePage(t *testing.T) {
	c := start(t)
	c.open("a.c", notCopiedBack)
	d := c.expect("a.c", stale)[0]
	var places []string
	for _, related := range d.RelatedInformation {
		wantEqual(t, "file of a step", related.Location.URI, c.uri("a.c"))
		places = append(places, fmt.Sprintf("%d: %s", related.Location.Range.Start.Line+1, related.Message))
	}
	wantEqual(t, "related places", strings.Join(places, "\n"), `2: 1. 'a' is declared
5: 2. 'a' is mapped and copied to the device
7: 3. the device writes 'a'
5: 4. 'a' is unmapped with no copy
8: 5. the host reads its own, old copy of 'a'
5: the kernel`)

	page, err := os.ReadFile(d.CodeDescription.Href.FsPath())
	must(t, err)
	wantText(t, string(page), "# "+stale, "#pragma omp")
	must(t, c.server.Shutdown(t.Context()))
	if _, err := os.Stat(uri.Dirname(d.CodeDescription.Href).FsPath()); err == nil {
		t.Error("the pages outlive the server")
	}
}

func TestStepsJoinTheMessageForAPlainEditor(t *testing.T) {
	c := connect(t, openSession(t))
	c.initialize("{}")
	c.open("a.c", notCopiedBack)
	d := c.expect("a.c", stale)[0]
	wantEqual(t, "related locations", len(d.RelatedInformation), 0)
	wantText(t, messageOf(d), "\na.c:7: ")
}

func TestColumnsInEachEncoding(t *testing.T) {
	session := openSession(t)
	// Fifteen ASCII characters come before the word.
	text := "void f(int n) {\r\n/* é€😀 */ #pragma opm target\r\n  n++;\r\n}\r\n"
	for offered, want := range map[string]struct {
		encoding protocol.PositionEncodingKind
		start    uint32
	}{
		``:                   {"utf-16", 15 + 4},
		`"utf-8", "utf-16"`:  {"utf-8", 15 + 9},
		`"ebcdic", "utf-32"`: {"utf-32", 15 + 3},
	} {
		c := connect(t, session)
		result := c.initialize(`{"general": {"positionEncodings": [` + offered + `]}}`)
		wantEqual(t, "encoding", result.Capabilities.PositionEncoding, want.encoding)
		c.open("a.c", text)
		word := protocol.Range{Start: protocol.Position{Line: 1, Character: want.start}, End: protocol.Position{Line: 1, Character: want.start + 3}}
		wantEqual(t, "range in "+string(want.encoding), c.expect("a.c", ignored)[0].Range, word)
		c.send("a.c", &protocol.TextDocumentContentChangePartial{Range: word, Text: "omp"})
		c.expect("a.c")
	}
}

func TestByteOrderMarkInABuffer(t *testing.T) {
	c := start(t)
	c.open("a.c", "\uFEFF#pragma opm declare target\nint n;\n")
	wantEqual(t, "start", c.expect("a.c", ignored)[0].Range.Start, protocol.Position{Character: 9})
}

func TestHalfTypedCodeNeverLooksClean(t *testing.T) {
	c := start(t)
	c.open("a.c", misspelt)
	c.expect("a.c", ignored)

	broken := "// one\n// two\n" + strings.Replace(misspelt, "*= 2", "*= ", 1)
	c.change("a.c", broken)
	diagnostics := c.expect("a.c", ignored, notAnalysedCode)
	wantEqual(t, "the earlier finding moves with its line", diagnostics[0].Range, find(broken, "opm"))
	wantEqual(t, "line of the fault", diagnostics[1].Range.Start.Line, find(broken, "*=").Start.Line)
	wantText(t, messageOf(diagnostics[1]), "not analysed", "expected expression", "last version")
	wantEqual(t, "actions from an earlier version", len(c.actions("a.c", diagnostics[0].Range)), 0)

	for _, half := range []string{"#pragma omp target map(to: a[0:", "#pragma omp target map(tofrom: b", "/* open", "#include \"", "#if"} {
		c.change("a.c", "void f(double *a) {\n"+half+"\n#pragma omp target\n;}\n")
		c.expect("a.c", notAnalysedCode)
	}
	c.change("a.c", respelt(misspelt))
	c.expect("a.c")
}

func TestFaultInAHeaderShowsInItsIncluder(t *testing.T) {
	c := start(t)
	c.write("a.h", "\nint = ;\n")
	c.open("a.c", "#include \"a.h\"\n"+respelt(misspelt))
	d := c.expect("a.c", notAnalysedCode)[0]
	wantText(t, messageOf(d), "a.h:2: ", "a.c was not analysed")
	wantEqual(t, "related file", d.RelatedInformation[0].Location.URI, c.uri("a.h"))

	c.write("a.h", "\n")
	must(t, c.server.DidSave(t.Context(), &protocol.DidSaveTextDocumentParams{TextDocument: c.id("a.h")}))
	c.expect("a.c")
}

func TestConfigurationIsReloaded(t *testing.T) {
	t.Parallel()
	c := start(t)
	c.open("a.c", misspelt)
	c.expect("a.c", ignored)

	c.write(".omplint.toml", "\nno-such-key = 1\n")
	wantEqual(t, "line of the fault", c.expect(".omplint.toml", "")[0].Range.Start.Line, 1)
	wantText(t, messageOf(c.expect("a.c", notAnalysedCode, ignored)[0]), ".omplint.toml:2:", "no-such-key")

	c.write(".omplint.toml", "[rules]\nignored-directive = \"off\"\n")
	c.expect("a.c")
	c.expect(".omplint.toml")
}

func TestDatabaseIsReloaded(t *testing.T) {
	t.Parallel()
	c := start(t)
	source := "#ifndef GPU\n#error no GPU\n#endif\n" + misspelt
	c.write("a.c", source)
	c.open("a.c", source)
	c.expect("a.c", notAnalysedCode)
	c.writeDatabase(c.dir, "-DGPU", "a.c")
	c.expect("a.c", ignored)
	c.writeDatabase(c.dir, "-DGPU -Dn=", "a.c")
	c.expect("a.c", ignored, notAnalysedCode)
}
