package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"omplint/internal/files"
)

// An edit is a change to one file of the workspace that differs each time, so that no cache has seen it.
type edit struct {
	file string
	// The change goes between before and after, which are the file's own text.
	before, after, format string
	made                  int
	// rebuilt holds the files that a build would compile again.
	rebuilt []Command
}

func (e *edit) nextText() string {
	e.made++
	return e.before + fmt.Sprintf(e.format, e.made) + e.after
}

func (e *edit) save() error { return os.WriteFile(e.file, []byte(e.nextText()), 0o600) }

const (
	newKernel = `{ int omplint_bench[%[1]d] = {0};
#pragma omp target map(tofrom: omplint_bench)
  for (int i = 0; i < %[1]d; i++) omplint_bench[i] += i; }
`
	newDeclaration = "\nint omplint_bench_%d(int);\n"
)

// sourceEdit adds a kernel to a function that offloads: in the wanted file, or else in the one that writes the most offload directives.
func (w *workspace) sourceEdit(ctx context.Context, clang, wanted string) (*edit, error) {
	var chosen Command
	most, text := -1, ""
	for _, c := range w.commands {
		data, err := os.ReadFile(c.File)
		if err != nil {
			return nil, err
		}
		if count := strings.Count(string(data), "omp target"); count > most && (wanted == "" || c.File == w.moved(wanted)) {
			chosen, most, text = c, count, string(data)
		}
	}
	if most < 0 {
		return nil, fmt.Errorf("%s is not among the files to measure", wanted)
	}
	at, err := firstCompiledDirective(ctx, clang, chosen, text)
	return &edit{file: chosen.File, before: text[:at], after: text[at:], format: newKernel, rebuilt: []Command{chosen}}, err
}

var (
	// directivePattern matches an offload directive that follows a statement or a brace, and so may have another before it.
	directivePattern = regexp.MustCompile(`[;{}][ \t]*(?://.*)?\r?\n(?:[ \t]*(?://.*|#[ \t]*if.*)?\r?\n)*([ \t]*(?:#[ \t]*pragma |\w+\(")omp target)`)
	markPattern      = regexp.MustCompile(`omplint_mark_(\d+)`)
)

// firstCompiledDirective asks the preprocessor for the offset of one that no #if leaves out.
func firstCompiledDirective(ctx context.Context, clang string, c Command, text string) (int, error) {
	marked := text
	for _, match := range slices.Backward(directivePattern.FindAllStringSubmatchIndex(text, -1)) {
		marked = fmt.Sprintf("%somplint_mark_%d\n%s", marked[:match[2]], match[2], marked[match[2]:])
	}
	if err := os.WriteFile(c.File, []byte(marked), 0o600); err != nil {
		return 0, err
	}
	output, err := c.run(ctx, clang, "-E")
	if err = errors.Join(err, os.WriteFile(c.File, []byte(text), 0o600)); err != nil {
		return 0, err
	}
	if mark := markPattern.FindStringSubmatch(output); mark != nil {
		return strconv.Atoi(mark[1])
	}
	return 0, fmt.Errorf("%s has no OpenMP offload directive before which to add a kernel; name another file with --edit", c.File)
}

// headerEdit adds a declaration to the wanted header, or else to the project's header that the most files
// include. It returns nil if there is none.
func (w *workspace) headerEdit(ctx context.Context, clang, wanted string) (*edit, error) {
	includers := map[string][]Command{}
	for _, c := range w.commands {
		rule, _ := c.run(ctx, clang, "-MM") // a file that fails shows in the baseline
		names := strings.Fields(strings.ReplaceAll(rule, `\ `, "\x00"))
		for i, name := range names {
			names[i] = files.Abs(c.Directory, strings.ReplaceAll(name, "\x00", " "))
		}
		for _, path := range slices.Compact(slices.Sorted(slices.Values(names))) {
			if _, isOwn := files.Below(w.dir, path); isOwn && path != c.File && files.Exists(path) {
				includers[path] = append(includers[path], c)
			}
		}
	}
	header := w.moved(wanted)
	if wanted == "" && len(includers) == 0 {
		return nil, nil
	} else if wanted == "" {
		header = slices.MaxFunc(slices.Sorted(maps.Keys(includers)), func(a, b string) int { return cmp.Compare(len(includers[a]), len(includers[b])) })
	}
	if includers[header] == nil {
		return nil, fmt.Errorf("no file includes %s", wanted)
	}
	text, err := os.ReadFile(header)
	return &edit{file: header, before: string(text), format: newDeclaration, rebuilt: includers[header]}, err
}

func (c Command) run(ctx context.Context, clang, action string) (string, error) {
	cmd := exec.CommandContext(ctx, clang, append(c.parseFlags(), action, c.File)...)
	cmd.Dir = c.Directory
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s %s: %w", clang, action, c.File, err)
	}
	return string(output), err
}
