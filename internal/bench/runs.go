package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func (b *benchmark) syntaxCheck(ctx context.Context, commands ...Command) (Cost, error) {
	return eachFile(ctx, b.Jobs, commands, b.Clang, func(c Command) []string {
		return append(c.parseFlags(), "-fsyntax-only", c.File)
	})
}

func eachFile(ctx context.Context, jobs int, commands []Command, program string, arguments func(Command) []string) (Cost, error) {
	var runs []*exec.Cmd
	for _, c := range commands {
		cmd := exec.CommandContext(ctx, program, arguments(c)...)
		cmd.Dir = c.Directory
		runs = append(runs, cmd)
	}
	return runAll(ctx, runs, jobs, 0)
}

func (b *benchmark) cold(ctx context.Context) (Cost, error) {
	if err := os.RemoveAll(b.cacheDir); err != nil {
		return Cost{}, err
	}
	return b.check(ctx)
}

func (b *benchmark) warm(ctx context.Context) (Cost, error) {
	coldReport := b.report
	cost, err := b.check(ctx)
	if err == nil && b.report != coldReport {
		err = errors.New("omplint's findings with a warm cache differ from those with a cold one")
	}
	return cost, err
}

func (b *benchmark) checkFileAlone(ctx context.Context, e *edit) (Cost, error) {
	if err := e.save(); err != nil {
		return Cost{}, err
	}
	return b.check(ctx, e.file)
}

// hook makes an edit, runs what the pre-commit hook runs, and commits. So each run has another HEAD, as in real use.
func (b *benchmark) hook(ctx context.Context, e *edit) (Cost, error) {
	if err := e.save(); err != nil {
		return Cost{}, err
	}
	cost, err := b.check(ctx, "--changed", "--diff", "HEAD", e.file)
	return cost, errors.Join(err, b.commit(ctx))
}

func (b *benchmark) check(ctx context.Context, args ...string) (Cost, error) {
	cmd := b.omplint(ctx, append([]string{"-j", fmt.Sprint(b.Jobs), "-p", b.dir}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	const findingsStatus = 1
	cost, err := runAll(ctx, []*exec.Cmd{cmd}, 1, findingsStatus)
	summary := strings.TrimSpace(stderr.String())
	b.report, b.verdict = stdout.String(), summary[strings.LastIndexByte(summary, '\n')+1:]
	return cost, err
}

func (b *benchmark) omplint(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.Omplint, args...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "XDG_CACHE_HOME="+b.cacheDir)
	return cmd
}
