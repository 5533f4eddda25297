package bench

import (
	"fmt"
	"path/filepath"
	"strings"
)

const rowFormat = "%-36s%9s%8s%9s%7s%7s%8s%6s%s\n"

// Table shows each run beside its baseline and its target.
func (r *Result) Table(rivals []Rival) string {
	var t strings.Builder
	fmt.Fprintf(&t, "%d files; %s\n", r.Files, r.Verdict)
	t.WriteString(header())
	t.WriteString(row("clang -fsyntax-only -fopenmp", r.Baseline, r.Baseline, "", ""))
	t.WriteString(row("omplint, empty cache", r.Cold, r.Baseline, "0.7", "0.35"))
	t.WriteString(row("omplint, nothing changed", r.Warm, r.Baseline, "0.05", "0.02"))
	for _, rival := range rivals {
		t.WriteString(row(rival.Name, rival.Cost, r.Baseline, "", ""))
	}
	t.WriteString(row("clang on "+filepath.Base(r.Edited), r.FileBaseline, r.FileBaseline, "", ""))
	t.WriteString(row("omplint, that file edited", r.Edit, r.FileBaseline, "0.4", "0.2"))
	t.WriteString(row("omplint, the same as the hook", r.Hook, r.FileBaseline, "0.4", "0.2"))
	t.WriteString(row("omplint lsp, a keystroke in it", r.Keystroke, r.FileBaseline, "0.3", "0.1"))
	for _, other := range r.Against {
		t.WriteString(r.comparison(other))
	}
	return t.String()
}

// comparison shows another build's runs as ratios to the first build's.
func (r *Result) comparison(other Build) string {
	return fmt.Sprintf("\n%s, divided by the above; %s\n", other.Path, other.Verdict) +
		row("empty cache", other.Cold, r.Cold, "", "") +
		row("nothing changed", other.Warm, r.Warm, "", "") +
		row("that file edited", other.Edit, r.Edit, "", "") +
		row("the same as the hook", other.Hook, r.Hook, "", "") +
		row("a keystroke in it", other.Keystroke, r.Keystroke, "", "")
}

func header() string {
	return fmt.Sprintf(rowFormat, "run", "wall s", "spread", "CPU s", "MiB", "ratio", "target", "aim", "")
}

func row(name string, cost, baseline Cost, target, aim string) string {
	measured := func(format string, value float64) string {
		if value == 0 {
			return "-"
		}
		return fmt.Sprintf(format, value)
	}
	remark := ""
	if cost.Failed > 0 {
		remark = fmt.Sprintf("  (%d failed to analyse a file)", cost.Failed)
	}
	return fmt.Sprintf(rowFormat, name, measured("%.3f", cost.Wall.Seconds()), measured("%.3f", cost.Spread.Seconds()), measured("%.3f", cost.CPU.Seconds()),
		measured("%.0f", float64(cost.Memory)/(1<<20)), measured("%.3f", cost.Wall.Seconds()/baseline.Wall.Seconds()), target, aim, remark)
}

// Growth compares omplint's cold run on an application factor times as large with that on the small one.
func Growth(factor float64, small, large Cost) string {
	return header() + row("omplint, empty cache", small, small, "", "") +
		row(fmt.Sprintf("omplint, %g times the code", factor), large, small, fmt.Sprintf("%.3g", 1.2*factor), "") +
		fmt.Sprintf("memory grew %.2f times\n", float64(large.Memory)/float64(small.Memory))
}
