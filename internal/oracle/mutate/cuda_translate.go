package mutate

import "regexp"

var (
	dynamicShared = regexp.MustCompile(`(?:extern\s+(?:volatile\s+)?__shared__|__shared__\s+extern)\s+(?:__align__\s*\([^;]*\))?([^;]*?)(\w+)\s*\[\s*\]\s*;`)
	launchEnd     = regexp.MustCompile(`^>>\s*>`)
	mainBody      = regexp.MustCompile(`\bmain\s*\([^()]*\)\s*\{`)
)

// forMock rewrites what only a CUDA compiler understands as C++ for the mock runtime. It moves no line.
func forMock(source string) string {
	text := code(source)
	var edits []edit
	for _, l := range text.launches() {
		edits = append(edits,
			edit{text.slice(l.start, l.start), "mock::launch([=](auto &...mock_arguments) { "},
			edit{text.slice(l.name.end(), l.configuration.start), "(mock_arguments...); }, mock::Configuration("},
			edit{text.slice(l.configuration.end(), l.configuration.end()+len(launchEnd.FindString(text.text[l.configuration.end():]))), "))"})
	}
	for _, at := range dynamicShared.FindAllStringSubmatchIndex(text.text, -1) {
		element, name := source[at[2]:at[3]], source[at[4]:at[5]]
		edits = append(edits, edit{text.slice(at[0], at[1]), element + "*const " + name + " = (" + element + "*)mock::dynamic_shared;"})
	}
	for _, at := range mainBody.FindAllStringIndex(text.text, -1) {
		edits = append(edits, edit{text.slice(at[1], at[1]), " mock::MainFrame mock_main_frame;"})
	}
	return applyAll(source, edits)
}
