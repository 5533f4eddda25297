package report

import (
	"maps"
	"slices"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

const (
	// contextLines are shown on each side of a place.
	contextLines = 2
	// maxGap is the most lines between two places that are shown in full.
	maxGap = 3
)

// listing is the source of one file around the places of a finding.
type listing struct {
	Path  string
	Lines []listedLine
}

type listedLine struct {
	excerpt
	// Steps are those that start on this line.
	Steps []pageStep
	// AfterGap says that lines above are left out, IsFinding that the finding points here.
	AfterGap, IsFinding, IsPragma bool
}

// listings has the files in the order in which the path enters them.
func (r *Report) listings(f finding.Finding, steps []finding.Step) []listing {
	var places []ir.Span
	for _, step := range steps {
		places = append(places, step.Span)
	}
	places = append(places, f.Span)
	for _, related := range f.Related {
		places = append(places, related.Span)
	}

	var paths []string
	byFile := map[string][]ir.Span{}
	for _, place := range places {
		if !place.IsValid() || r.Sources.File(place.File).Line(place.Line) == "" {
			continue
		}
		if byFile[place.File] == nil {
			paths = append(paths, place.File)
		}
		byFile[place.File] = append(byFile[place.File], place)
	}

	rows := pageSteps(steps)
	var listings []listing
	for _, path := range paths {
		lines := r.listedLines(byFile[path], f.Span)
		for i, step := range steps {
			at := slices.IndexFunc(lines, func(line listedLine) bool { return line.Number == step.Span.Line })
			if step.Span.File == path && at >= 0 {
				lines[at].Steps = append(lines[at].Steps, rows[i])
			}
		}
		listings = append(listings, listing{r.pagePlace(ir.Span{File: path}), lines})
	}
	return listings
}

// listedLines marks on each line one of the places of a file: the finding's own if it is there.
func (r *Report) listedLines(places []ir.Span, own ir.Span) []listedLine {
	file := r.Sources.File(places[0].File)
	marks := map[int32]ir.Span{}
	for _, place := range places {
		last := lastQuotedLine(place)
		for number := place.Line - contextLines; number <= last+contextLines; number++ {
			if strings.TrimSpace(file.Line(number)) == "" && number != place.Line {
				continue
			}
			mark := marks[number]
			if place.Line <= number && number <= last && (!mark.IsValid() || place == own) {
				mark = place
			}
			marks[number] = mark
		}
	}

	var lines []listedLine
	previous := int32(0)
	for _, number := range slices.Sorted(maps.Keys(marks)) {
		afterGap := previous > 0 && number-previous-1 > maxGap
		first := number
		if previous > 0 && !afterGap {
			first = previous + 1
		}
		for n := first; n <= number; n++ {
			lines = append(lines, listedLine{
				excerpt:   newExcerpt(file, n, marks[n]),
				AfterGap:  afterGap,
				IsFinding: marks[n] == own,
				IsPragma:  strings.HasPrefix(strings.TrimSpace(file.Line(n)), "#pragma"),
			})
		}
		previous = number
	}
	return lines
}
