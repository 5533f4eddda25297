package generate

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"omplint/internal/oracle/device"
)

//go:embed harness.h
var harness string

const (
	programsPerBuild = 100
	batchCPUSeconds  = 60
)

// goWrong builds and runs the sources, and says of each whether any of its runs failed.
func goWrong(ctx context.Context, dev *device.Device, sources []Source) ([]bool, error) {
	key := func(i int) []string { return []string{harness, sources[i].Text} }
	wrong := make([]bool, len(sources))
	var unknown []int
	for i := range sources {
		if !dev.Recall(key(i), &wrong[i]) {
			unknown = append(unknown, i)
		}
	}
	for batch := range slices.Chunk(unknown, programsPerBuild) {
		output, err := runBatch(ctx, dev, batchText(sources, batch))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(output) {
			var i, status int
			if _, err := fmt.Sscan(line, &i, &status); err != nil {
				return nil, fmt.Errorf("the harness printed %q: %w", line, err)
			}
			wrong[i] = wrong[i] || status != 0
		}
		for _, i := range batch {
			if err := dev.Remember(key(i), wrong[i]); err != nil {
				return nil, err
			}
		}
	}
	return wrong, nil
}

// batchText joins programs into one file, with macros that keep their names apart.
func batchText(sources []Source, batch []int) string {
	var text, calls strings.Builder
	text.WriteString(harness)
	for _, i := range batch {
		for _, name := range sources[i].names {
			fmt.Fprintf(&text, "#define %s %[1]s_%d\n", name, i)
		}
		text.WriteString(sources[i].Text)
		for _, name := range sources[i].names {
			fmt.Fprintf(&text, "#undef %s\n", name)
		}
		for _, arguments := range sources[i].runs {
			fmt.Fprintf(&calls, "  run(%d, main_%[1]d, %q);\n", i, arguments)
		}
	}
	return text.String() + "int main(void) {\n" + calls.String() + "}\n"
}

func runBatch(ctx context.Context, dev *device.Device, text string) (string, error) {
	dir, err := os.MkdirTemp("", "omplint-batch")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file, executable := filepath.Join(dir, "batch.c"), filepath.Join(dir, "batch")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return "", err
	}
	if err := dev.Build(ctx, executable, file); err != nil {
		return "", err
	}
	run, err := dev.Run(ctx, dir, batchCPUSeconds, executable)
	if err == nil && run.Status != 0 {
		err = fmt.Errorf("the harness ended with status %d: %s", run.Status, run.Stderr)
	}
	return run.Stdout, err
}
