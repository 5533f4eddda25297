package report

import (
	"encoding/json"
	"io"
	"strconv"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// qualityIssue is an entry of GitLab's Code Quality report.
type qualityIssue struct {
	Description string          `json:"description"`
	CheckName   string          `json:"check_name"`
	Fingerprint string          `json:"fingerprint"`
	Severity    string          `json:"severity"`
	Location    qualityLocation `json:"location"`
}

type qualityLocation struct {
	Path  string       `json:"path"`
	Lines qualityLines `json:"lines"`
}

type qualityLines struct {
	Begin int32 `json:"begin"`
	End   int32 `json:"end"`
}

// notAnalysed is the check name of a failure. The format has no place for one but an entry,
// and an empty report would read as clean.
const notAnalysed = "not-analysed"

func writeGitLab(w io.Writer, r *Report) error {
	issues := []qualityIssue{}
	failures := map[string]int{}
	for _, notice := range r.Notices {
		severity := "blocker"
		if notice.Tolerated {
			severity = "minor"
		} else if notice.Level != finding.Error {
			continue
		}
		location := r.qualityLocation(notice.Span)
		failures[location.Path]++
		issues = append(issues, qualityIssue{
			Description: withHelp(notice.Message, notice.Help),
			CheckName:   notAnalysed,
			Fingerprint: hash(notAnalysed, location.Path, strconv.Itoa(failures[location.Path])),
			Severity:    severity,
			Location:    location,
		})
	}
	for _, result := range r.Results {
		if result.Suppression != nil {
			continue
		}
		issues = append(issues, qualityIssue{
			Description: withHelp(result.Message, result.Help),
			CheckName:   result.Rule,
			Fingerprint: result.Fingerprint,
			Severity:    [...]string{finding.Note: "info", finding.Warning: "major", finding.Error: "critical"}[result.Level],
			Location:    r.qualityLocation(result.Span),
		})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(issues)
}

func (r *Report) qualityLocation(span ir.Span) qualityLocation {
	path := "."
	if span.File != "" {
		path = repositoryPath(r.Root, span.File)
	}
	return qualityLocation{path, qualityLines{max(1, span.Line), max(1, span.Line, span.EndLine)}}
}
