package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"text/tabwriter"

	"omplint/internal/ir"
	"omplint/internal/lsp"
	"omplint/internal/nearest"
	"omplint/rules"
)

// serve exits with 1 after an error, as the protocol prescribes.
func (in *invocation) serve(ctx context.Context) (int, error) {
	if err := lsp.Serve(ctx, in.In, in.Out, in.session, version()); err != nil {
		return exitFindings, err
	}
	return exitClean, nil
}

func (in *invocation) listRules() error {
	table := tabwriter.NewWriter(in.Out, 0, 0, 2, ' ', 0)
	for _, rule := range rules.All() {
		if _, err := fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Level, rule.Summary); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (in *invocation) explain() error {
	var ids []string
	for _, rule := range rules.All() {
		if rule.ID == in.operands[0] {
			_, err := io.WriteString(in.Out, rule.Page)
			return err
		}
		ids = append(ids, rule.ID)
	}
	return fmt.Errorf("there is no rule %q%s", in.operands[0], nearest.Hint(in.operands[0], ids))
}

func (in *invocation) dump(ctx context.Context) error {
	units, err := in.session.Lower(ctx, in.operands)
	if err != nil {
		return err
	}
	for _, unit := range units {
		if err := ir.Print(in.Out, unit); err != nil {
			return err
		}
	}
	return nil
}

// printVersion fails without libclang, so that a script can tell whether omplint is able to work.
func (in *invocation) printVersion(ctx context.Context) error {
	if _, err := fmt.Fprintf(in.Out, "omplint %s %s/%s\n", version(), runtime.GOOS, runtime.GOARCH); err != nil {
		return err
	}
	clang, err := in.session.ClangVersion(ctx)
	if err != nil {
		return err
	}
	text := "libclang " + clang + "\n"
	for _, dialect := range []ir.Dialect{ir.CUDA, ir.HIP} {
		toolkit, err := in.session.Toolkit(dialect)
		if err != nil {
			return err
		}
		text += fmt.Sprintf("%s %s\n", dialect, cmp.Or(toolkit, "has no toolkit here, so omplint's own declarations serve"))
	}
	_, err = io.WriteString(in.Out, text)
	return err
}

// release is set here and not by the linker, since pre-commit builds with a plain "go install".
const release = "0.2.0"

// version is the release, with the commit if the build recorded it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return release + "+" + setting.Value[:min(len(setting.Value), 12)]
			}
		}
	}
	return release
}
