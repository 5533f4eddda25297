package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"omplint/internal/oracle/device"
)

const (
	programsPerBuild = 50
	batchCPUSeconds  = 60
)

// A verdict is what the compiler and the runtime made of a program.
type verdict struct {
	wrong   bool  // one of its runs failed
	refusal error // it does not build
}

// A runner finds the verdicts on sources of one language. A batch is a list of their indices.
type runner struct {
	device   *device.Device
	sources  []Source
	verdicts []verdict
}

// runAll builds and runs the sources whose verdicts the device does not remember.
func runAll(ctx context.Context, dev *device.Device, sources []Source, jobs int) ([]verdict, error) {
	r := runner{dev, sources, make([]verdict, len(sources))}
	var unknown []int
	for i := range sources {
		if !dev.Recall(r.key(i), &r.verdicts[i].wrong) {
			unknown = append(unknown, i)
		}
	}
	batches, failures := slices.Collect(slices.Chunk(unknown, programsPerBuild)), make([]error, jobs)
	var workers sync.WaitGroup
	for job := range jobs {
		workers.Go(func() {
			for i := job; i < len(batches) && failures[job] == nil; i += jobs {
				failures[job] = r.settle(ctx, batches[i])
			}
		})
	}
	workers.Wait()
	return r.verdicts, cmp.Or(failures...)
}

func (r runner) key(i int) []string { return []string{harness, r.sources[i].Text} }

func (r runner) settle(ctx context.Context, batch []int) error {
	output, err := r.execute(ctx, batch)
	if _, refused := errors.AsType[*device.BuildError](err); refused {
		return r.findRefused(ctx, batch, err)
	} else if err != nil {
		return err
	}
	for line := range strings.Lines(output) {
		var i, status int
		if _, err := fmt.Sscan(line, &i, &status); err != nil {
			return fmt.Errorf("the harness printed %q: %w", line, err)
		}
		r.verdicts[i].wrong = r.verdicts[i].wrong || status != 0
	}
	for _, i := range batch {
		if err := r.device.Remember(r.key(i), r.verdicts[i].wrong); err != nil {
			return err
		}
	}
	return nil
}

// findRefused halves a batch that does not build, so that one program does not cost the others their verdicts.
func (r runner) findRefused(ctx context.Context, batch []int, refusal error) error {
	if half := len(batch) / 2; half > 0 {
		if err := r.settle(ctx, batch[:half]); err != nil {
			return err
		}
		return r.settle(ctx, batch[half:])
	}
	r.verdicts[batch[0]].refusal = refusal
	_, err := r.execute(ctx, nil) // if the harness alone fails, the installation is at fault
	return err
}

func (r runner) execute(ctx context.Context, batch []int) (string, error) {
	dir, err := os.MkdirTemp("", "omplint-batch")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	language := r.sources[0].Language
	file, executable := filepath.Join(dir, "batch"+language.Extension()), filepath.Join(dir, "batch")
	if err := os.WriteFile(file, []byte(batchText(r.sources, batch)), 0o600); err != nil {
		return "", err
	}
	if err := r.device.Build(ctx, executable, slices.Concat(language.driver(), language.flags(), []string{file})...); err != nil {
		return "", err
	}
	run, err := r.device.Run(ctx, dir, batchCPUSeconds, executable)
	if err == nil && run.Status != 0 {
		err = fmt.Errorf("the harness ended with status %d: %s", run.Status, run.Stderr)
	}
	return run.Stdout, err
}
