package rules

import (
	"fmt"
	"regexp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/rules/internal/edit"
)

// A vocabulary is the words and the code in which a programming model's users say what they mean.
//
// A rule's sentences are OpenMP's, and what only OpenMP would say stands in braces, as in "%s stays {mapped}".
// The vocabulary of the finding translates those terms. What depends on a site is a method.
type vocabulary interface {
	// term translates the text between two braces.
	term(openMP string) string
	// copier names what would copy a site's storage, such as "its map".
	copier(site event.Site) string
	// howMapped follows the name of a site's storage, as does "is mapped 'to'".
	howMapped(site event.Site) string
	// remap tells the user to give a site another map type.
	remap(site event.Site, to ir.MapType) string
	// retype is the edit that does so for a site's item or, if it has none, for its whole clause.
	retype(text *edit.Text, site event.Site, item string, to ir.MapType) (change finding.Edit, title string, ok bool)
	// dataClause spells a clause that maps an item.
	dataClause(t ir.MapType, item string) string
	// update copies an item in a direction, which is ir.To or ir.From, and release gives back its reference.
	update(direction ir.ClauseKind, item listItem) statement
	release(item listItem) statement
}

// A listItem is a site's item in the user's spelling. For a routine it is a pointer and a size.
type listItem struct{ text, bytes string }

// A statement is a directive or a call, as a message quotes it and as a fix inserts it.
type statement struct{ words, code string }

func pragma(model ir.Model, directive string) statement {
	return statement{directive, "#pragma " + model.Sentinel() + " " + directive}
}

var bracedTerm = regexp.MustCompile(`\{[^{}]+\}`)

// translate puts the terms of a sentence into a vocabulary. The user's own text must not be in it yet.
func translate(v vocabulary, sentence string) string {
	return bracedTerm.ReplaceAllStringFunc(sentence, func(term string) string { return v.term(term[1 : len(term)-1]) })
}

// sprintf is fmt.Sprintf in the finding's vocabulary.
func (d *draft) sprintf(format string, args ...any) string {
	return fmt.Sprintf(translate(d.words, format), args...)
}

// vocabularyOf returns the vocabulary of a directive. With none it is OpenMP's, whose words CUDA and HIP share.
func vocabularyOf(d *ir.Directive) vocabulary {
	switch {
	case !isOpenACC(d):
		return openMPWords{}
	case d.Has(ir.Routine):
		return openACCRoutines{}
	}
	return openACCDirectives{}
}

func isOpenACC(d *ir.Directive) bool { return d != nil && d.Model == ir.OpenACC }

// modelOf returns the model that a fault comes from, and the directive that tells so if one does.
// It goes by the first of these that tells: the place of the finding, the fault's path from its end, the
// storage's library, the file, the program.
func (s *setting) modelOf(f event.Fault, place ir.Span) (ir.Model, *ir.Directive) {
	places := []ir.Span{place, f.At}
	for _, step := range slices.Backward(f.Trace) {
		places = append(places, step.Span)
	}
	if f.Basis != nil {
		for _, step := range f.Basis.Evidence {
			places = append(places, step.Span)
		}
	}
	for _, span := range places {
		if d := s.directiveAt(span); d != nil {
			return d.Model, d
		}
	}
	switch all := s.offloadDirectives(); {
	case f.Storage.API != nil && f.Storage.API.Title == ir.OpenACC.String():
		return ir.OpenACC, nil
	case f.Storage.API != nil || len(all) == 0:
		return ir.OpenMP, nil
	case len(all[f.At.File]) > 0:
		return all[f.At.File][0].Model, nil
	}
	return ir.OpenACC, nil
}

// vocabularyAt returns the vocabulary for a finding at some place.
func (s *setting) vocabularyAt(f event.Fault, place ir.Span) vocabulary {
	model, d := s.modelOf(f, place)
	if d == nil && model == ir.OpenACC {
		return openACCDirectives{}
	}
	return vocabularyOf(d)
}

// comesFromOpenACC reports whether a fault comes from OpenACC, to which the defects of OpenMP's compilers do not apply.
func (s *setting) comesFromOpenACC(f event.Fault) bool {
	model, _ := s.modelOf(f, f.At)
	return model == ir.OpenACC
}

func (d *draft) speaksOpenACC() bool { return d.words != vocabulary(openMPWords{}) }

// wordsFor returns the vocabulary of a site, which may be a routine's in a finding about a directive.
func (d *draft) wordsFor(site event.Site) vocabulary {
	if site.Directive == nil {
		return d.words
	}
	return vocabularyOf(site.Directive)
}
