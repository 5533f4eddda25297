package lsp

import (
	"slices"
	"strings"

	"omplint/internal/coverage"
	"omplint/internal/report"
	"omplint/internal/traffic"
)

// kernelAmong returns the traffic of the kernel that is one of some items.
func kernelAmong(d document, items coverage.Items) (traffic.Kernel, bool) {
	for _, item := range items {
		if i := slices.IndexFunc(d.last.traffic, func(k traffic.Kernel) bool { return k.Item == item }); i >= 0 {
			return d.last.traffic[i], true
		}
	}
	return traffic.Kernel{}, false
}

func describeTraffic(k traffic.Kernel, markdown bool) string {
	return validText("Each time that this kernel runs on a device:\n" +
		"\n- To the device: " + describeFlow(k.ToDevice, markdown) +
		"\n- To the host: " + describeFlow(k.ToHost, markdown))
}

func describeFlow(f traffic.Flow, markdown bool) string {
	var copies, parts []string
	for _, c := range f.Copies {
		detail := escaped(c.Size(), markdown)
		if c.Condition() != "" {
			detail += "; " + c.Condition()
		}
		copies = append(copies, asCode(report.Visible(c.Name), markdown)+" ("+detail+")")
	}
	if len(copies) > 0 {
		parts = append(parts, strings.Join(copies, ", "))
	}
	if f.Remark() != "" {
		parts = append(parts, f.Remark())
	}
	return strings.Join(parts, "; ")
}
