// Package cli is the command line: flags, subcommands, output and the exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"omplint/frontend"
	"omplint/internal/driver"
	"omplint/internal/report"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
	// exitInterrupted is what a shell reports for a program that Ctrl-C ended.
	exitInterrupted = 130
)

// Streams are the process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// An invocation is one run of the program.
type invocation struct {
	Streams
	arguments
	dir     string
	session *driver.Session
}

// Run does what args, which lack the program's name, ask for, and returns the exit status.
func Run(ctx context.Context, args []string, streams Streams) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			complain(streams.Err, fmt.Errorf("internal error: %v; this is a defect in omplint, please report it", cause))
			status = exitFailure
		}
	}()

	status, err := run(ctx, args, streams)
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, pflag.ErrHelp):
		_, err = io.WriteString(streams.Out, usage())
		status = exitClean
	}
	if err != nil {
		complain(streams.Err, err)
		return max(status, exitFindings)
	}
	return status
}

func run(ctx context.Context, args []string, streams Streams) (int, error) {
	if len(args) == 0 {
		_, err := io.WriteString(streams.Err, usage())
		return exitFailure, err
	}
	parsed, err := parseArguments(args)
	if err != nil {
		return exitFailure, err
	}
	in := &invocation{Streams: streams, arguments: parsed}
	if in.dir, err = os.Getwd(); err != nil {
		return exitFailure, fmt.Errorf("cannot tell the working directory: %w", err)
	}
	options := in.options
	options.Dir, options.Version, options.KeepUnits = in.dir, version(), in.command == "lsp"
	options.NoCache = options.NoCache || in.command == "version"
	if in.session, err = driver.Open(options); err != nil {
		return exitFailure, err
	}
	defer in.session.Close()

	switch in.command {
	case "lsp":
		return in.serve(ctx)
	case "rules":
		err = in.listRules()
	case "explain":
		err = in.explain()
	case "dump":
		err = in.dump(ctx)
	case "version":
		err = in.printVersion(ctx)
	default:
		return in.check(ctx)
	}
	if err != nil {
		return exitFailure, err
	}
	return exitClean, nil
}

// complain has nowhere to report that it failed.
func complain(w io.Writer, err error) {
	message, help := err.Error(), ""
	if failure, ok := errors.AsType[*frontend.Error](err); ok && failure.Kind == frontend.NoClang {
		message, help = failure.Cause, failure.Remedy
	}
	_, _ = fmt.Fprintf(w, "omplint: error: %s\n", report.Visible(message))
	if help != "" {
		_, _ = fmt.Fprintf(w, "  help: %s\n", report.Visible(help))
	}
}
