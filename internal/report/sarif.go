package report

import (
	"cmp"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/source"
)

const (
	toolName = "omplint"
	// rootID stands for the report's root. The log does not say where that was, so that it is
	// the same from any checkout.
	rootID = "%SRCROOT%"
	// maxDescription is GitHub's limit on a rule's descriptions, less an ellipsis.
	maxDescription = 1024 - len("...")
)

func writeSARIF(w io.Writer, r *Report) error {
	driver := sarif.NewToolComponent().WithName(toolName)
	if r.Version != "" {
		driver.WithVersion(r.Version)
	}
	for _, rule := range r.Rules {
		driver.AddRule(sarifRule(rule))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("utf16CodeUnits")
	run.NewlineSequences = []string{"\r\n", "\n", "\r"}
	run.OriginalUriBaseIds = map[string]sarif.ArtifactLocation{
		rootID: *sarif.NewArtifactLocation().WithDescription(sarif.NewTextMessage("The top of the repository.")),
	}
	run.AddInvocation(r.sarifInvocation())
	run.Properties = r.sarifProperties()
	for _, result := range r.Results {
		run.AddResult(r.sarifResult(result).WithRuleIndex(run.GetRuleIndex(result.Rule)))
	}
	log := sarif.NewReport()
	log.AddRun(run)
	return encodeSARIF(w, log)
}

func sarifRule(rule finding.Rule) *sarif.ReportingDescriptor {
	text := func(s string) *sarif.MultiformatMessageString { return sarif.NewMultiformatMessageString().WithText(s) }
	description := cmp.Or(rule.Description, rule.Summary)
	help := text(description)
	if rule.Page != "" {
		help.WithMarkdown(rule.Page)
	}
	return sarif.NewRule(rule.ID).
		WithShortDescription(text(head(rule.Summary, maxDescription))).
		WithFullDescription(text(head(description, maxDescription))).
		WithHelp(help).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(rule.Level.String())).
		WithProperties(&sarif.PropertyBag{
			Tags: []string{"correctness", "offload"},
			Properties: sarif.Properties{
				"precision":        "high",
				"problem.severity": [...]string{"recommendation", "recommendation", "warning", "error"}[rule.Level],
			},
		})
}

func (r *Report) sarifInvocation() *sarif.Invocation {
	invocation := sarif.NewInvocation().WithExecutionSuccessful(r.succeeded())
	for _, notice := range r.Notices {
		notification := sarif.NewNotification().
			WithLevel(notice.Level.String()).
			WithMessage(sarifMessage(withHelp(notice.Message, notice.Help)))
		if notice.Span.File != "" {
			notification.AddLocation(r.sarifLocation(notice.Span))
		}
		invocation.AddToolExecutionNotification(notification)
	}
	return invocation
}

func (r *Report) sarifLocation(span ir.Span) *sarif.Location {
	physical := sarif.NewPhysicalLocation().WithArtifactLocation(r.sarifArtifact(span.File))
	if span.IsValid() {
		physical.WithRegion(r.sarifRegion(span))
	}
	return sarif.NewLocation().WithPhysicalLocation(physical)
}

func (r *Report) sarifArtifact(file string) *sarif.ArtifactLocation {
	uri := url.URL{Path: repositoryPath(r.Root, file)}
	if path.IsAbs(uri.Path) {
		uri.Scheme = "file"
		return sarif.NewArtifactLocation().WithURI(uri.String())
	}
	// A colon in the first segment would read as the end of a scheme.
	return sarif.NewArtifactLocation().WithURI(strings.ReplaceAll(uri.EscapedPath(), ":", "%3A")).WithURIBaseID(rootID)
}

// sarifRegion gives all four bounds, as GitHub requires.
func (r *Report) sarifRegion(span ir.Span) *sarif.Region {
	span.Col = max(span.Col, 1)
	if span.EndLine < span.Line || span.EndCol < 1 {
		span.EndLine, span.EndCol = span.Line, span.Col
	}
	file := r.Sources.File(span.File)
	return sarif.NewRegion().
		WithStartLine(int(span.Line)).WithStartColumn(int(file.Column(span.Line, span.Col, source.UTF16))).
		WithEndLine(int(span.EndLine)).WithEndColumn(int(file.Column(span.EndLine, span.EndCol, source.UTF16)))
}
