package report

import (
	"slices"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"omplint/internal/finding"
)

// Neither key is primaryLocationLineHash, which GitHub's upload action computes itself.
const (
	fingerprintKey      = "omplint/v1"
	finerFingerprintKey = "omplint/v2"
)

// The properties of a result that, with its rule and file, make up its identity.
const (
	functionProperty = "function"
	subjectProperty  = "subject"
	codeProperty     = "codeHash"
)

// othersProperty lists the identities of the further faults that a result stands for.
const othersProperty = "otherFaults"

type otherFaultJSON struct {
	Path     string `json:"path"`
	Function string `json:"function"`
	Subject  string `json:"subject"`
	Code     string `json:"codeHash"`
}

func (r *Report) sarifResult(result Result) *sarif.Result {
	related := distinctRelated(result)
	out := sarif.NewRuleResult(result.Rule).
		WithLevel(result.Level.String()).
		WithMessage(r.sarifResultMessage(result, related)).
		AddLocation(r.sarifLocation(result.Span)).
		WithPartialFingerprints(map[string]string{fingerprintKey: result.Fingerprint, finerFingerprintKey: result.FinerFingerprint}).
		WithProperties(&sarif.PropertyBag{Properties: sarif.Properties{
			functionProperty: result.Identity.Function,
			subjectProperty:  result.Identity.Subject,
			codeProperty:     result.Identity.Code,
		}})
	var others []otherFaultJSON
	for _, other := range result.Faults()[1:] {
		others = append(others, otherFaultJSON{other.Identity.Path, other.Identity.Function, other.Identity.Subject, other.Identity.Code})
	}
	if others != nil {
		out.Properties.Properties[othersProperty] = others
	}
	for i, place := range related {
		// reviewdog posts this message too, and would post plain text as Markdown.
		message := sarifMessage(place.Message).WithMarkdown(doubleBraces(Markdown(place.Message)))
		out.AddRelatedLocation(r.sarifLocation(place.Span).WithID(i + 1).WithMessage(message))
	}
	if flow := r.sarifFlow(result.Steps); len(flow.Locations) > 0 {
		out.AddCodeFlow(sarif.NewCodeFlow().AddThreadFlow(flow))
	}
	// The best fix comes last, since that is the one that reviewdog keeps.
	for _, f := range slices.Backward(r.offeredFixes(result)) {
		out.AddFixe(r.sarifFix(f))
	}
	if result.Suppression != nil {
		suppression := sarif.NewSuppression().WithKind("inSource")
		if reason := result.Suppression.Reason; reason != "" {
			suppression.WithJustification(Visible(reason))
		}
		out.AddSuppression(suppression)
	}
	return out
}

func distinctRelated(result Result) []finding.Related {
	var distinct []finding.Related
	seen := map[finding.Related]bool{}
	for _, related := range result.Related {
		if related.Span.IsValid() && !seen[related] {
			seen[related] = true
			distinct = append(distinct, related)
		}
	}
	return distinct
}

func (r *Report) sarifFlow(steps []finding.Step) *sarif.ThreadFlow {
	flow := sarif.NewThreadFlow()
	for _, step := range steps {
		if !step.Span.IsValid() {
			continue
		}
		location := sarif.NewThreadFlowLocation().WithLocation(r.sarifLocation(step.Span).WithMessage(sarifMessage(step.Message)))
		if step.Faulty {
			location.WithImportance("essential").AddKind("danger")
		}
		flow.AddLocation(location)
	}
	return flow
}
