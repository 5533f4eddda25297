// Package acc parses the directives of OpenACC 1.0 to 3.4 into the constructs and clauses that
// ir/openacc.go lists. A clause that has no bearing on data, queues or loops is tolerated, known or not.
package acc

import (
	"maps"
	"slices"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// Form says what a directive applies to.
type Form uint8

// The forms of directive.
const (
	Ignored    Form = iota // the analysis has no use for it, or does not know it
	Region                 // applies to the next statement
	StandAlone             // is a statement
	Inert                  // is a statement, for which the analysis has no use
	Declare
	Routine
)

type meaning struct {
	form       Form
	constructs []ir.Construct
}

var directiveNames = map[string]meaning{
	"parallel":      {Region, []ir.Construct{ir.Target, ir.Gangs}},
	"parallel loop": {Region, []ir.Construct{ir.Target, ir.Gangs, ir.Loop}},
	"serial":        {Region, []ir.Construct{ir.Target, ir.Serial}},
	"serial loop":   {Region, []ir.Construct{ir.Target, ir.Serial, ir.Loop}},
	"kernels":       {Region, []ir.Construct{ir.Target, ir.Kernels}},
	"kernels loop":  {Region, []ir.Construct{ir.Target, ir.Kernels, ir.Loop}},
	"loop":          {Region, []ir.Construct{ir.Loop}},
	"atomic":        {Region, []ir.Construct{ir.Atomic}},
	"data":          {Region, []ir.Construct{ir.TargetData}},
	"host_data":     {Region, []ir.Construct{ir.TargetData, ir.HostData}},

	"enter data": {StandAlone, []ir.Construct{ir.TargetEnterData}},
	"exit data":  {StandAlone, []ir.Construct{ir.TargetExitData}},
	"update":     {StandAlone, []ir.Construct{ir.TargetUpdate}},
	"wait":       {StandAlone, []ir.Construct{ir.WaitForQueues}},
	"set":        {StandAlone, []ir.Construct{ir.SetDefaults}},
	"shutdown":   {StandAlone, []ir.Construct{ir.Shutdown}},

	"declare": {Declare, []ir.Construct{ir.TargetEnterData, ir.Declare}},
	"routine": {form: Routine},
	"cache":   {},
	"init":    {form: Inert},
}

// readName returns the longest directive name that starts the tokens, and how many it takes.
func readName(tokens lex.Tokens) (name string, length int) {
	if _, known := directiveNames[tokens.At(0)+" "+tokens.At(1)]; known {
		return tokens.At(0) + " " + tokens.At(1), 2
	}
	if _, known := directiveNames[tokens.At(0)]; known {
		return tokens.At(0), 1
	}
	return "", 0
}

// Name returns the name of the directive that the tokens start with, or "".
func Name(tokens lex.Tokens) string {
	name, _ := readName(tokens)
	return name
}

// Names returns the names of all directives, in order.
func Names() []string { return slices.Sorted(maps.Keys(directiveNames)) }

// IsOffload reports whether the tokens are a directive that puts code or data on a device.
func IsOffload(tokens lex.Tokens) bool {
	m := directiveNames[Name(tokens)]
	if len(m.constructs) == 0 {
		return m.form == Routine
	}
	return isOffload(m.constructs[0])
}

func isOffload(outermost ir.Construct) bool {
	switch outermost {
	case ir.Target, ir.TargetData, ir.TargetEnterData, ir.TargetExitData, ir.TargetUpdate:
		return true
	default:
		return false
	}
}

// IsDeclarative reports whether the tokens are a directive that need not become a statement.
func IsDeclarative(tokens lex.Tokens) bool {
	form := directiveNames[Name(tokens)].form
	return form != Region && form != StandAlone
}

// otherKeywords holds the words that neither table has as a key.
var otherKeywords = strings.Fields("enter exit gang worker vector seq auto independent link bind nohost read write capture")

// IsKeyword reports whether a word names a directive or a clause.
func IsKeyword(word string) bool {
	_, isDirective := directiveNames[word]
	_, isClause := clauses[word]
	return isDirective || isClause || slices.Contains(otherKeywords, word)
}
