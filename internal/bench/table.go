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
	t.WriteString(row("clang on "+filepath.Base(r.Edited), r.FileBaseline, r.FileBaseline, "", ""))
	t.WriteString(row("omplint, that file alone", r.Edit, r.FileBaseline, "0.4", "0.2"))
	t.WriteString(row("omplint, the hook", r.Hook, r.FileBaseline, "1", "0.4"))
	t.WriteString(row("omplint lsp, the first answer", r.FirstAnswer, r.FileBaseline, "0.3", "0.1"))
	t.WriteString(row("omplint lsp, the whole program", r.Keystroke, r.FileBaseline, "2", "0.5"))
	if r.Header != "" {
		t.WriteString(row(fmt.Sprintf("clang on %d with %s", r.Includers, filepath.Base(r.Header)), r.HeaderBaseline, r.HeaderBaseline, "", ""))
		t.WriteString(row("omplint, the hook", r.HeaderHook, r.HeaderBaseline, "1", "0.4"))
	}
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
		row("that file alone", other.Edit, r.Edit, "", "") +
		row("the hook", other.Hook, r.Hook, "", "") +
		row("lsp, the first answer", other.FirstAnswer, r.FirstAnswer, "", "") +
		row("lsp, the whole program", other.Keystroke, r.Keystroke, "", "") +
		row("the hook, for the header", other.HeaderHook, r.HeaderHook, "", "")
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
