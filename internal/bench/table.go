package bench

import (
	"fmt"
	"math"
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
	t.WriteString(row("omplint, empty cache", r.Cold, r.Baseline, "0.65", "0.35"))
	t.WriteString(row("omplint, nothing changed", r.Warm, r.Baseline, "0.02", "0.005"))
	for _, rival := range rivals {
		t.WriteString(row(rival.Name, rival.Cost, r.Baseline, "", ""))
	}
	for i, source := range r.Sources {
		costs, baseline := r.AfterEdit[i], source.Baseline
		t.WriteString(row("clang on "+filepath.Base(source.Path), baseline, baseline, "", ""))
		t.WriteString(row("omplint, that file alone", costs.Alone, baseline, "0.4", "0.2"))
		t.WriteString(row("omplint, the hook", costs.Hook, baseline, "1", "0.4"))
		t.WriteString(row("omplint lsp, the first answer", costs.FirstAnswer, baseline, "0.3", "0.1"))
		t.WriteString(row("omplint lsp, the whole program", costs.Keystroke, baseline, "2", "0.5"))
	}
	if h := r.Header; h.Path != "" {
		t.WriteString(row(fmt.Sprintf("clang on %d with %s", h.Rebuilt, filepath.Base(h.Path)), h.Baseline, h.Baseline, "", ""))
		t.WriteString(row("omplint, the hook", r.HeaderHook, h.Baseline, "1", "0.4"))
	}
	for _, other := range r.Against {
		t.WriteString(r.comparison(other))
	}
	return t.String()
}

// comparison shows another build's runs as ratios to the first build's.
func (r *Result) comparison(other Build) string {
	rows := fmt.Sprintf("\n%s, divided by the above; %s\n", other.Path, other.Verdict) +
		row("empty cache", other.Cold, r.Cold, "", "") +
		row("nothing changed", other.Warm, r.Warm, "", "")
	for i, theirs := range other.AfterEdit {
		ours := r.AfterEdit[i]
		rows += row(filepath.Base(r.Sources[i].Path)+" alone", theirs.Alone, ours.Alone, "", "") +
			row("the hook", theirs.Hook, ours.Hook, "", "") +
			row("lsp, the first answer", theirs.FirstAnswer, ours.FirstAnswer, "", "") +
			row("lsp, the whole program", theirs.Keystroke, ours.Keystroke, "", "")
	}
	if r.Header.Path != "" {
		rows += row("the hook, for the header", other.HeaderHook, r.HeaderHook, "", "")
	}
	return rows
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

// GrowthTable compares the runs on an application factor times as large with those on the small one.
func GrowthTable(factor float64, small, large Growth) string {
	larger := fmt.Sprintf("the same, %g times the code", factor)
	return header() + row("omplint, empty cache", small.Cold, small.Cold, "", "") +
		row(larger, large.Cold, small.Cold, fmt.Sprintf("%.3g", 1.2*factor), "") +
		row("omplint, the hook", small.Hook, small.Hook, "", "") +
		row(larger, large.Hook, small.Hook, fmt.Sprintf("%.2g", math.Pow(3, math.Log10(factor))), "")
}
