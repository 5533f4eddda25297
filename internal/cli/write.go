package cli

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/report"
)

func (in *invocation) write(out *report.Report) error {
	if err := in.writeOutput(out); err != nil {
		return err
	}
	style := in.styleFor(in.Err)
	// A listing among the findings would spoil a format that programs read.
	if in.coverage && in.format != report.Text {
		if err := report.WriteCoverage(in.Err, out, style); err != nil {
			return err
		}
	}
	if in.quiet {
		out.Notices = slices.DeleteFunc(out.Notices, func(n report.Notice) bool { return n.Level == finding.Note })
	}
	if err := report.WriteNotices(in.Err, out, style); err != nil || in.quiet && !out.Incomplete() {
		return err
	}
	return report.WriteSummary(in.Err, out, style)
}

func (in *invocation) styleFor(w io.Writer) report.Style {
	return report.Style{Color: report.WantsColor(w), Dir: in.dir, CoverageListed: in.coverage}
}

// writeOutput writes to the file after -o, or else to standard output.
func (in *invocation) writeOutput(out *report.Report) error {
	if in.output == "" || in.output == "-" {
		return in.writeFindings(in.Out, out)
	}
	var text bytes.Buffer
	if err := in.writeFindings(&text, out); err != nil {
		return err
	}
	if err := files.Write(in.output, text.Bytes()); err != nil {
		return fmt.Errorf("cannot write %s: %w", in.output, files.Cause(err))
	}
	return nil
}

func (in *invocation) writeFindings(w io.Writer, out *report.Report) error {
	style := in.styleFor(w)
	if err := report.Write(in.format, w, out, style); err != nil || !in.coverage || in.format != report.Text {
		return err
	}
	return report.WriteCoverage(w, out, style)
}
