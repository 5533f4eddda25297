package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

// ReadBaseline reads the findings of a log that omplint wrote.
func ReadBaseline(r io.Reader) (Baseline, error) {
	var log sarif.Report
	if err := json.NewDecoder(r).Decode(&log); err != nil {
		return nil, fmt.Errorf("not a SARIF log: %w", err)
	}
	var baseline Baseline
	ours := false
	for _, run := range log.Runs {
		if run == nil || run.Tool == nil || run.Tool.Driver == nil || valueOf(run.Tool.Driver.Name) != toolName {
			continue
		}
		ours = true
		for i, result := range run.Results {
			id, ok := readIdentity(result)
			if !ok {
				return nil, fmt.Errorf("result %d lacks the rule, file or properties that omplint writes", i+1)
			}
			if len(result.Suppressions) == 0 {
				baseline = append(baseline, id)
			}
		}
	}
	if !ours {
		return nil, errors.New("not a SARIF log from omplint")
	}
	return baseline, nil
}

func readIdentity(result *sarif.Result) (Identity, bool) {
	if result == nil || result.RuleID == nil || result.Properties == nil || len(result.Locations) == 0 {
		return Identity{}, false
	}
	artifact := valueOf(valueOf(valueOf(result.Locations[0]).PhysicalLocation).ArtifactLocation)
	uri, err := url.Parse(valueOf(artifact.URI))
	if err != nil {
		return Identity{}, false
	}
	function, _ := result.Properties.Properties[functionProperty].(string)
	subject, _ := result.Properties.Properties[subjectProperty].(string)
	code, _ := result.Properties.Properties[codeProperty].(string)
	return Identity{*result.RuleID, uri.Path, function, subject, code}, code != "" && uri.Path != ""
}

// valueOf is what p points to, or the zero value.
func valueOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
