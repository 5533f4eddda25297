// Omplint finds wrong mappings and asynchronous lifetime faults in C and C++ that offloads to GPUs.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"omplint/frontend"
	"omplint/internal/cli"
)

func main() {
	useHugePages()
	frontend.ServeWorker()
	tuneCollector(makeRoom())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// The first signal ends the workers and removes their files; a second ends omplint at once.
	context.AfterFunc(ctx, stop)
	// A closed pipe, as after "| head", must be an error of writing, or that clean-up is skipped.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	os.Exit(cli.Run(ctx, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
