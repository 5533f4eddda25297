package rules

import (
	"embed"
	"strings"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/pass"
)

type rule struct {
	id    string
	level finding.Level
	check func(*checker)
}

// A checker is one rule at work on one program.
type checker struct {
	*setting
	rule       string
	driver     *pass.Driver
	log        *event.Log
	footprints []event.Footprint
	// groups holds the name of the group that each shared cause has given rise to.
	groups map[cause]string
}

func (r rule) analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     r.fileName(),
		Doc:      r.describe().Summary,
		Requires: []*analysis.Analyzer{pass.Current, givenSetting, placed, analyzers.Footprints},
		Run: func(p *analysis.Pass) (any, error) {
			r.check(&checker{
				setting:    p.ResultOf[givenSetting].(*setting),
				rule:       r.id,
				driver:     pass.Of(p),
				log:        p.ResultOf[placed].(*event.Log),
				footprints: p.ResultOf[analyzers.Footprints].([]event.Footprint),
				groups:     map[cause]string{},
			})
			return nil, nil
		},
	}
}

func (r rule) fileName() string { return strings.ReplaceAll(r.id, "-", "_") }

//go:embed *.md
var pages embed.FS

// All describes the rules, in the order of the manual.
func All() []finding.Rule {
	var all []finding.Rule
	for _, r := range list() {
		all = append(all, r.describe())
	}
	return all
}

// describe reads the rule's page, whose first paragraphs are the title, the summary, the heading
// "What it does" and the description.
func (r rule) describe() finding.Rule {
	page, err := pages.ReadFile(r.fileName() + ".md")
	if err != nil {
		panic(err) // the pages are compiled in
	}
	text := strings.ReplaceAll(string(page), "\r\n", "\n")
	paragraphs := strings.SplitN(text, "\n\n", 5)
	plain := strings.NewReplacer("\n", " ", "`", "'").Replace
	return finding.Rule{ID: r.id, Summary: plain(paragraphs[1]), Description: plain(paragraphs[3]), Page: text, Level: r.level}
}
