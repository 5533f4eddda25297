package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

var (
	//go:embed page/page.html.tmpl
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// page is what the template draws. The script only filters and selects, so the page reads without it.
type page struct {
	pageOutcome
	Version       string
	Figures       []string
	Coverage      *pageCoverage
	Traffic       *pageTraffic
	Grades, Rules []choice
	Findings      []pageFinding

	Policy string
	Style  template.CSS
	Script template.JS
}

type pageFinding struct {
	ID, Rule, Place, Function string
	Level                     finding.Level
	// Grade is the level, or "suppressed". Names is what the filter matches besides the list's text.
	Grade, Names         string
	Message, Help, About []phrase
	Suppressed           string
	Steps                []pageStep
	Related              []pageRelated
	Listings             []listing
	Fixes                []pageFix
}

type pageRelated struct {
	Place   string
	Message []phrase
}

type pageFix struct {
	Title []phrase
	Safe  bool
	Hunks []hunk
}

func writeHTML(w io.Writer, r *Report) error {
	tmpl, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	p := page{
		pageOutcome: r.pageOutcome(),
		Version:     r.Version,
		Figures:     r.Summary.figures(),
		Coverage:    r.pageCoverage(),
		Traffic:     r.pageTraffic(),
		// Should escaping ever fail, the browser still runs and loads nothing but our own.
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", policyHash(pageStyle), policyHash(pageScript)),
		Style:  template.CSS(pageStyle),
		Script: template.JS(pageScript),
	}
	byRank := func(a, b Result) int { return cmp.Compare(rankOf(b), rankOf(a)) }
	for _, result := range slices.SortedStableFunc(slices.Values(r.Results), byRank) {
		p.Findings = append(p.Findings, r.pageFinding(result))
	}
	p.Grades, p.Rules = gradeChoices(p.Findings), ruleChoices(p.Findings)
	return tmpl.Execute(w, p)
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (r *Report) pageFinding(result Result) pageFinding {
	steps := stepsWithFault(result.Finding)
	f := pageFinding{
		ID:       "f-" + result.Fingerprint,
		Rule:     result.Rule,
		Place:    r.pagePlace(result.Span),
		Function: Visible(result.Function),
		Level:    result.Level,
		Grade:    gradeOf(result),
		Names:    r.filesAndFunctions(result.Finding),
		Message:  phrases(result.Message),
		Help:     phrases(oneLine(result.Help)),
		Steps:    pageSteps(steps),
		Listings: r.listings(result.Finding, steps),
	}
	if i := slices.IndexFunc(r.Rules, func(rule finding.Rule) bool { return rule.ID == result.Rule }); i >= 0 {
		f.About = phrases(oneLine(r.Rules[i].Description))
	}
	if result.Suppression != nil {
		f.Suppressed = Visible(cmp.Or(result.Suppression.Reason, noReason))
	}
	for _, related := range result.RelatedOffPath() {
		f.Related = append(f.Related, pageRelated{r.pagePlace(related.Span), phrases(related.Message)})
	}
	for _, fix := range r.offeredFixes(result) {
		hunks := r.hunks(fix)
		for i := range hunks {
			hunks[i].File = r.pagePlace(ir.Span{File: hunks[i].File})
		}
		f.Fixes = append(f.Fixes, pageFix{phrases(fix.Title), fix.Safe, hunks})
	}
	return f
}

func (r *Report) pagePlace(span ir.Span) string {
	switch {
	case span.File == "":
		return ""
	case span.IsValid():
		return Visible(r.fileAndLine(span))
	}
	return Visible(repositoryPath(r.Root, span.File))
}
