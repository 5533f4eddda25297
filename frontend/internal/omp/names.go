package omp

import (
	"slices"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

type meaning struct {
	form      Form
	construct ir.Construct
	// leads says that further leaves may follow in a combined directive, and follows that this
	// may be one of them.
	leads, follows bool
}

var directiveNames = map[string]meaning{
	"target":     {Region, ir.Target, true, false},
	"teams":      {Region, ir.Teams, true, true},
	"distribute": {Region, ir.Distribute, true, true},
	"parallel":   {Region, ir.Parallel, true, true},
	"for":        {Region, ir.For, true, true},
	"masked":     {Region, ir.Masked, true, true},
	"master":     {Region, ir.Masked, true, true},
	"single":     {Region, ir.Single, true, true},
	"taskloop":   {Region, ir.Taskloop, true, true},
	"task":       {Region, ir.Task, true, true},
	"loop":       {Region, ir.Loop, false, true},
	"simd":       {Region, ir.Simd, false, true},
	"sections":   {Region, ir.Sections, false, true},

	"target data": {form: Region, construct: ir.TargetData},
	"section":     {form: Region, construct: ir.Section},
	"scope":       {form: Region, construct: ir.Scope},
	"critical":    {form: Region, construct: ir.Critical},
	"atomic":      {form: Region, construct: ir.Atomic},
	"ordered":     {form: Region, construct: ir.Ordered},
	"taskgroup":   {form: Region, construct: ir.Taskgroup},
	"dispatch":    {form: Region, construct: ir.Dispatch},
	// A task graph waits for its tasks as a task group does, and takes nogroup too.
	"taskgraph": {form: Region, construct: ir.Taskgroup},

	"target enter data": {form: StandAlone, construct: ir.TargetEnterData},
	"target exit data":  {form: StandAlone, construct: ir.TargetExitData},
	"target update":     {form: StandAlone, construct: ir.TargetUpdate},
	"barrier":           {form: StandAlone, construct: ir.Barrier},
	"flush":             {form: StandAlone, construct: ir.Flush},
	"taskwait":          {form: StandAlone, construct: ir.Taskwait},
	"taskyield":         {form: StandAlone, construct: ir.Taskyield},
	"depobj":            {form: StandAlone, construct: ir.Depobj},
	"interop":           {form: StandAlone, construct: ir.Interop},

	"metadirective":         {form: Metadirective},
	"begin metadirective":   {form: BeginMetadirective},
	"end metadirective":     {form: EndMetadirective},
	"declare target":        {form: DeclareTarget},
	"begin declare target":  {form: BeginDeclareTarget},
	"end declare target":    {form: EndDeclareTarget},
	"declare mapper":        {form: DeclareMapper},
	"declare variant":       {form: DeclareVariant},
	"begin declare variant": {form: BeginDeclareVariant},
	"end declare variant":   {form: EndDeclareVariant},
	"allocate":              {form: Allocate},
	"requires":              {form: Requires},

	"assume": {}, "assumes": {}, "begin assumes": {}, "end assumes": {}, "cancel": {}, "cancellation point": {},
	"declare induction": {}, "declare reduction": {}, "declare simd": {}, "error": {}, "fuse": {},
	"groupprivate": {}, "interchange": {}, "nothing": {}, "reverse": {}, "scan": {}, "split": {},
	"stripe": {}, "task iteration": {}, "threadprivate": {}, "tile": {}, "unroll": {},
}

const longestName = 3 // words

// leaf returns the longest name of a single, not combined, directive that starts the tokens, and how many it takes.
func leaf(tokens lex.Tokens) (name string, length int) {
	words := ""
	for i := 0; i < min(longestName, len(tokens)) && tokens[i].Kind == lex.Identifier; i++ {
		words = strings.TrimPrefix(words+" "+strings.ReplaceAll(tokens[i].Text, "_", " "), " ")
		if _, known := directiveNames[words]; known {
			name, length = words, i+1
		}
	}
	return name, length
}

// readName fills in the directive's name and form, and returns the tokens that follow.
func (d *Directive) readName(tokens lex.Tokens) lex.Tokens {
	name, length := leaf(tokens)
	if length == 0 {
		return tokens
	}
	last := directiveNames[name]
	d.Name, d.Form = name, last.form
	for d.Form == Region || d.Form == StandAlone {
		d.Constructs = append(d.Constructs, last.construct)
		name, more := leaf(tokens[length:])
		next := directiveNames[name]
		if !last.leads || !next.follows {
			break
		}
		d.Name += " " + name
		length, last = length+more, next
	}
	d.NameSpan = tokens[:length].Span()
	return tokens[length:]
}

// Name returns the name of the directive that the tokens start with, or "".
func Name(tokens lex.Tokens) string {
	var d Directive
	d.readName(tokens)
	return d.Name
}

// Privatised returns the last word of each item, if the tokens are a threadprivate or a groupprivate directive.
func Privatised(tokens lex.Tokens) (names []string) {
	if tokens.At(0) != "threadprivate" && tokens.At(0) != "groupprivate" {
		return nil
	}
	for i := 1; i < len(tokens) && tokens.At(i-1) != ")"; i++ {
		if next := tokens.At(i + 1); next == "," || next == ")" {
			names = append(names, tokens[i].Text)
		}
	}
	return names
}

// StartsDirective reports whether the tokens start with the name of a directive.
func StartsDirective(tokens lex.Tokens) bool {
	_, length := leaf(tokens)
	return length > 0
}

// IsOffload reports whether the tokens are a target construct, a declare target or declare mapper
// directive, or a metadirective that may choose a target construct.
func IsOffload(tokens lex.Tokens) bool {
	name, _ := leaf(tokens)
	switch directiveNames[name].form {
	case DeclareTarget, BeginDeclareTarget, DeclareMapper:
		return true
	case Metadirective, BeginMetadirective:
		for i := 1; i < len(tokens); i++ {
			if chosen, _ := leaf(tokens[i:]); slices.Contains([]string{":", "("}, tokens.At(i-1)) && strings.HasPrefix(chosen, "target") {
				return true
			}
		}
	}
	return strings.HasPrefix(name, "target")
}
