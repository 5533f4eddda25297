package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"omplint/internal/driver"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/ir"
	"omplint/internal/report"
)

func (in *invocation) check(ctx context.Context) (int, error) {
	baseline, err := in.readBaseline()
	if err != nil {
		return exitFailure, err
	}
	if err := in.checkOutput(); err != nil {
		return exitFailure, err
	}
	out, err := in.analyseAndFix(ctx, baseline)
	if err != nil {
		return exitFailure, err
	}
	status := in.status(out)
	if !in.suppressed {
		out.Results = slices.DeleteFunc(out.Results, func(r report.Result) bool { return r.Suppression != nil })
	}
	if err := in.write(out); err != nil {
		return exitFailure, err
	}
	return status, nil
}

func (in *invocation) readBaseline() (report.Baseline, error) {
	if in.baseline == "" {
		return nil, nil
	}
	const maxSize = 1 << 30
	text, err := files.ReadText(in.baseline, maxSize)
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w; write one with --format sarif -o FILE", in.baseline, err)
	}
	baseline, err := report.ReadBaseline(bytes.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w", in.baseline, err)
	}
	return baseline, nil
}

// checkOutput refuses before the work an output that would destroy an input, or cannot be written.
func (in *invocation) checkOutput() error {
	if in.output == "" || in.output == "-" {
		return nil
	}
	spelt := files.Abs(in.dir, in.output)
	output := files.Real(spelt)
	_, inProject := files.Below(files.RepositoryRoot(in.dir), spelt)
	_, notLink := os.Readlink(spelt)
	switch _, err := os.Stat(filepath.Dir(output)); {
	case err != nil:
		return fmt.Errorf("cannot write %s: %w", in.output, files.Cause(err))
	// A repository under review can commit a link under the name that its CI writes to.
	case inProject && notLink == nil:
		return fmt.Errorf("-o %s is a symbolic link; remove it, or name the file that it leads to", in.output)
	case driver.IsInput(output):
		return fmt.Errorf("-o %s would overwrite a file that omplint reads", in.output)
	case in.baseline != "" && output == files.Real(files.Abs(in.dir, in.baseline)):
		return fmt.Errorf("-o %s would replace the baseline by only the findings that it lacks; to renew it, leave out --baseline", in.output)
	}
	return nil
}

func (in *invocation) analyse(ctx context.Context, baseline report.Baseline) (*report.Report, error) {
	request := driver.Request{Paths: in.operands, Changed: in.changed, Since: in.since, Verbose: in.verbose, Effects: in.format == report.HTML}
	if !in.quiet {
		update, stop := in.showProgress()
		defer stop()
		request.Progress = update
	}
	result, err := in.session.Check(ctx, request)
	if err != nil {
		return nil, err
	}
	driver.Excuse(result.Report, baseline)
	return result.Report, nil
}

// maxFixRounds ends fixes that keep calling for further ones.
const maxFixRounds = 20

// analyseAndFix reports on the files as the fixes leave them.
func (in *invocation) analyseAndFix(ctx context.Context, baseline report.Baseline) (*report.Report, error) {
	var notices []report.Notice
	for round := 0; ; round++ {
		started := time.Now()
		out, err := in.analyse(ctx, baseline)
		if err != nil {
			return nil, err
		}
		var outcome fix.Outcome
		if in.fix && round < maxFixRounds {
			outcome = fix.Apply(unsuppressed(out), fix.Analysis{Sources: out.Sources, Started: started, Within: in.writable(out.Root)})
		}
		for _, path := range outcome.Written {
			if written := (report.Notice{Level: finding.Note, Span: ir.Span{File: path}, Message: "applied the safe fixes"}); !slices.Contains(notices, written) {
				notices = append(notices, written)
			}
		}
		if len(outcome.Written) == 0 {
			for _, refusal := range outcome.Refused {
				notices = append(notices, report.Notice{Level: finding.Warning, Span: ir.Span{File: refusal.Path}, Message: "not fixed: " + refusal.Err.Error()})
			}
			out.Notices = append(notices, out.Notices...)
			return out, nil
		}
	}
}

func unsuppressed(out *report.Report) []finding.Finding {
	var found []finding.Finding
	for _, result := range out.Results {
		if result.Suppression == nil {
			for _, fault := range result.Faults() {
				found = append(found, fault.Finding)
			}
		}
	}
	return found
}

// writable lists where --fix may write: the project and, outside it, what was named. A link
// inside the project is the repository's doing, and gives no right to where it leads.
func (in *invocation) writable(root string) []string {
	within := []string{root}
	for _, operand := range in.operands {
		path := files.Abs(in.dir, operand)
		if _, inside := files.Below(root, path); !inside {
			within = append(within, path)
		}
	}
	return within
}

func (in *invocation) status(out *report.Report) int {
	switch {
	case slices.ContainsFunc(out.Notices, func(n report.Notice) bool { return n.Level == finding.Error }):
		return exitFailure
	case slices.ContainsFunc(unsuppressed(out), func(f finding.Finding) bool { return threshold(f.Level) >= in.failOn }):
		return exitFindings
	}
	return exitClean
}
