//go:build measure

// Command oracle measures omplint against a real offload runtime, or a mock of CUDA's. See docs/measuring.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/pflag"

	"omplint/internal/oracle/device"
	"omplint/internal/oracle/lint"
)

const usage = `usage: oracle generate [flags]
       oracle mutate [flags] FILE... [-- COMPILER FLAGS [-- ARGUMENTS]]
       oracle mutate [flags] --list FILE`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) > 0 {
		switch args[0] {
		case "generate":
			return generateCommand(ctx, args[1:])
		case "mutate":
			return mutateCommand(ctx, args[1:])
		}
	}
	return errors.New(usage)
}

// options are the flags of both commands.
type options struct {
	*pflag.FlagSet
	omplint, clang, verdicts string
	lintFlags                []string
	seed                     uint64
}

func newOptions(command string) *options {
	o := &options{FlagSet: pflag.NewFlagSet(command, pflag.ExitOnError)}
	if cache, err := os.UserCacheDir(); err == nil {
		o.verdicts = filepath.Join(cache, "omplint-oracle")
	}
	o.StringVar(&o.omplint, "omplint", "omplint", "the executable to judge")
	o.StringVar(&o.clang, "clang", "clang-22", "the compiler whose host offload device gives the verdicts")
	o.StringVar(&o.verdicts, "verdicts", o.verdicts, "the folder that remembers the runtime's verdicts")
	o.Uint64Var(&o.seed, "seed", 1, "chooses the programs or mutants")
	return o
}

func (o *options) open(ctx context.Context, args []string) (*device.Device, lint.Linter, error) {
	if err := o.Parse(args); err != nil {
		return nil, nil, err
	}
	dev, err := device.Open(ctx, o.clang, o.verdicts)
	return dev, lint.Command(o.omplint, o.lintFlags...), err
}
