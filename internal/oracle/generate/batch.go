package generate

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed harness.h
var harness string

// batchText joins programs into one file, so that the headers are parsed and the executable is linked once.
func batchText(sources []Source, batch []int) string {
	var programs, calls strings.Builder
	for _, i := range batch {
		text, entry := sources[i].isolated(i)
		programs.WriteString(text)
		for _, arguments := range sources[i].runs {
			fmt.Fprintf(&calls, "  run(%d, %s, %q);\n", i, entry, arguments)
		}
	}
	return fmt.Sprintf("#define ARRAY_ELEMENTS %d\n%s%sint main(void) {\n%s}\n", size, harness, &programs, &calls)
}

// isolated keeps a program's names apart from those of the others. It also returns the new name of main.
func (s Source) isolated(number int) (text, entry string) {
	// Once a header has been included, its guard keeps it out of the namespace and away from the macros.
	includes := strings.Join(s.includes, "\n") + "\n"
	if s.Language == CPP {
		space := fmt.Sprint("program", number)
		return fmt.Sprintf("%snamespace %s {\n%s}\n", includes, space, s.Text), space + "::main"
	}
	var defines, undefines strings.Builder
	for _, name := range s.names {
		fmt.Fprintf(&defines, "#define %s %[1]s_%d\n", name, number)
		fmt.Fprintf(&undefines, "#undef %s\n", name)
	}
	return includes + defines.String() + s.Text + undefines.String(), fmt.Sprint("main_", number)
}
