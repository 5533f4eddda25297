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
			others, err := readOthers(result)
			if err != nil {
				return nil, fmt.Errorf("result %d: %s: %w", i+1, othersProperty, err)
			}
			if len(result.Suppressions) == 0 {
				baseline = append(append(baseline, Entry{id, readRelease1Finding(result)}), others...)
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
	path := readPlace(result.Locations[0]).path
	function, _ := result.Properties.Properties[functionProperty].(string)
	subject, _ := result.Properties.Properties[subjectProperty].(string)
	code, _ := result.Properties.Properties[codeProperty].(string)
	return Identity{*result.RuleID, path, function, subject, code}, code != "" && path != ""
}

// readPlace returns a place with no path for a location that has no valid one.
func readPlace(location *sarif.Location) loggedPlace {
	physical := valueOf(valueOf(location).PhysicalLocation)
	uri, _ := url.Parse(valueOf(valueOf(physical.ArtifactLocation).URI))
	return loggedPlace{valueOf(uri).Path, int32(valueOf(valueOf(physical.Region).StartLine)), nameIn(messageOf(location))}
}

func messageOf(location *sarif.Location) string {
	return valueOf(valueOf(valueOf(location).Message).Text)
}

func readOthers(result *sarif.Result) (entries []Entry, err error) {
	var others []otherFaultJSON
	encoded, err := json.Marshal(result.Properties.Properties[othersProperty])
	if err == nil {
		err = json.Unmarshal(encoded, &others)
	}
	for _, other := range others {
		entries = append(entries, Entry{Identity: Identity{*result.RuleID, other.Path, other.Function, other.Subject, other.Code}})
	}
	return entries, err
}

// readRelease1Finding returns nil unless release 1 wrote the result.
func readRelease1Finding(result *sarif.Result) *release1Finding {
	if result.PartialFingerprints[finerFingerprintKey] != "" {
		return nil
	}
	s := &release1Finding{faults: []loggedPlace{{}}, isCutShort: len(result.RelatedLocations) >= release1Related}
	for _, flow := range result.CodeFlows {
		for _, thread := range valueOf(flow).ThreadFlows {
			for _, step := range valueOf(thread).Locations {
				// The last step is where it goes wrong.
				s.faults[0] = readPlace(valueOf(step).Location)
				s.trace = append(s.trace, s.faults[0])
			}
		}
	}
	for _, related := range result.RelatedLocations {
		if otherFault.MatchString(messageOf(related)) {
			s.faults = append(s.faults, readPlace(related))
		}
	}
	return s
}

// valueOf is what p points to, or the zero value.
func valueOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
