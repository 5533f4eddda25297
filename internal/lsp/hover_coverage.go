package lsp

import (
	"fmt"
	"path/filepath"
	"slices"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// itemsAt returns the kernels, transfers and omitted directives at a place.
func itemsAt(d document, line, col int32) (items coverage.Items) {
	if d.stale {
		return nil
	}
	for _, item := range d.last.coverage {
		// What the file alone does not show, the rest of the program may.
		premature := d.last.preview && (item.Cause.Loss.Reason != event.NoLoss || item.Cause.Omission == coverage.Unused)
		if contains(item.Span, line, col) && d.is(item.Span.File) && !premature {
			items = append(items, item)
		}
	}
	return items
}

// describeCoverage gives a paragraph for each item.
func describeCoverage(items coverage.Items, markdown bool) (paragraphs []string) {
	for _, item := range items {
		paragraphs = append(paragraphs, escaped(item.Verdict(shortPlace), markdown))
	}
	return slices.Compact(paragraphs)
}

func escaped(text string, markdown bool) string {
	if markdown {
		return report.Markdown(text)
	}
	return report.Visible(text)
}

func shortPlace(span ir.Span) string {
	return fmt.Sprintf("%s:%d", filepath.Base(span.File), span.Line)
}
