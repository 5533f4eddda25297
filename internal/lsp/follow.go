package lsp

import (
	"bytes"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/source"
)

// follower finds the places of an earlier text in a later one.
type follower struct {
	from, to snapshot
	moves    map[string]lineMoves
}

func newFollower(from, to snapshot) follower { return follower{from, to, map[string]lineMoves{}} }

// findings moves findings to where their lines are now. It leaves out those whose lines were
// edited, and all fixes.
func (m follower) findings(all []finding.Finding) (moved []finding.Finding) {
	for _, f := range all {
		if f, ok := m.finding(f); ok {
			moved = append(moved, f)
		}
	}
	return moved
}

func (m follower) finding(f finding.Finding) (moved finding.Finding, ok bool) {
	moved = f
	moved.Steps, moved.Related, moved.Fixes = nil, nil, nil
	for _, step := range f.Steps {
		if step.Span, ok = m.span(step.Span); ok {
			moved.Steps = append(moved.Steps, step)
		}
	}
	for _, related := range f.Related {
		if related.Span, ok = m.span(related.Span); ok {
			moved.Related = append(moved.Related, related)
		}
	}
	moved.Span, ok = m.span(f.Span)
	return moved, ok
}

func (m follower) span(span ir.Span) (moved ir.Span, ok bool) {
	moves, known := m.moves[span.File]
	if !known {
		moves = compareLines(m.from.file(span.File), m.to.file(span.File))
		m.moves[span.File] = moves
	}
	if moves != nil {
		span.Line, span.EndLine = moves[span.Line], moves[span.EndLine]
	}
	return span, span.IsValid() && span.EndLine >= span.Line
}

// lineMoves gives the new number of each line that is still there. It is nil for an unchanged file.
type lineMoves map[int32]int32

// compareLines pairs the lines before the first edit and after the last, and between them those
// that occur once in each text.
func compareLines(before, after *source.File) lineMoves {
	if bytes.Equal(before.Content(), after.Content()) {
		return nil
	}
	moves := lineMoves{}
	first, lastBefore, lastAfter := int32(1), before.LineCount(), after.LineCount()
	for ; first <= min(lastBefore, lastAfter) && before.Line(first) == after.Line(first); first++ {
		moves[first] = first
	}
	for first <= min(lastBefore, lastAfter) && before.Line(lastBefore) == after.Line(lastAfter) {
		moves[lastBefore] = lastAfter
		lastBefore, lastAfter = lastBefore-1, lastAfter-1
	}
	now := linesByText(after, first, lastAfter)
	for text, lines := range linesByText(before, first, lastBefore) {
		if len(lines) == 1 && len(now[text]) == 1 {
			moves[lines[0]] = now[text][0]
		}
	}
	return moves
}

func linesByText(file *source.File, first, last int32) map[string][]int32 {
	lines := map[string][]int32{}
	for line := first; line <= last; line++ {
		text := file.Line(line)
		lines[text] = append(lines[text], line)
	}
	return lines
}
