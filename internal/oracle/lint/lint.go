// Package lint runs an omplint executable as a user would, and reads its SARIF.
package lint

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"
)

// A Finding is one SARIF result.
type Finding struct {
	Rule    string
	Level   string
	File    string // the base name
	Line    int
	Message string // its first line
}

// Serious holds for what fails a run by default: a warning or an error.
func (f Finding) Serious() bool { return f.Level != "note" && f.Level != "none" }

func (f Finding) String() string {
	return fmt.Sprintf("line %d: %s: %s [%s]", f.Line, f.Level, f.Message, f.Rule)
}

// Serious returns the warnings and errors among findings.
func Serious(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !f.Serious() })
}

// A Report is what omplint said of some files.
type Report struct {
	Findings []Finding
	Failure  string // why a file was not analysed; empty if all were
}

// A Linter analyses files with compiler flags.
type Linter func(ctx context.Context, files, flags []string) (Report, error)

// Command is the Linter that runs the given executable, with extra compiler flags after a program's own.
func Command(executable string, extra ...string) Linter {
	return func(ctx context.Context, files, flags []string) (Report, error) {
		cmd := exec.CommandContext(ctx, executable, slices.Concat([]string{"--no-cache", "--format", "sarif"}, files, []string{"--"}, flags, extra)...)
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		output, err := cmd.Output()
		if ctx.Err() != nil || cmd.ProcessState == nil {
			return Report{}, fmt.Errorf("running omplint: %w", err)
		}
		if status := cmd.ProcessState.ExitCode(); status != 0 && status != 1 {
			reason, _, _ := strings.Cut(stderr.String(), "\n")
			return Report{Failure: fmt.Sprintf("%v: %s", err, reason)}, nil
		}
		findings, err := readSARIF(output)
		return Report{Findings: findings}, err
	}
}

func readSARIF(data []byte) ([]Finding, error) {
	var log struct {
		Runs []struct {
			Results []struct {
				RuleID    string
				Level     string
				Message   struct{ Text string }
				Locations []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal(data, &log); err != nil {
		return nil, fmt.Errorf("reading omplint's SARIF: %w", err)
	}
	var findings []Finding
	for _, run := range log.Runs {
		for _, result := range run.Results {
			if len(result.Locations) == 0 {
				return nil, fmt.Errorf("omplint's SARIF has a %s result without a location", result.RuleID)
			}
			at := result.Locations[0].PhysicalLocation
			message, _, _ := strings.Cut(result.Message.Text, "\n")
			findings = append(findings, Finding{result.RuleID, result.Level, path.Base(at.ArtifactLocation.URI), at.Region.StartLine, message})
		}
	}
	return findings, nil
}
