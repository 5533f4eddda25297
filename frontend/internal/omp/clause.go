package omp

import (
	"slices"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/pragma"
	"omplint/internal/ir"
)

var clauseKinds = map[string]ir.ClauseKind{
	"map": ir.Map, "to": ir.To, "from": ir.From, "device": ir.Device, "if": ir.If, "nowait": ir.Nowait,
	"depend": ir.Depend, "defaultmap": ir.Defaultmap, "default": ir.Default, "private": ir.Private,
	"firstprivate": ir.Firstprivate, "lastprivate": ir.Lastprivate, "linear": ir.Linear, "shared": ir.Shared,
	"reduction": ir.Reduction, "in_reduction": ir.Reduction, "task_reduction": ir.Reduction,
	"is_device_ptr": ir.IsDevicePtr, "has_device_addr": ir.HasDeviceAddr,
	"use_device_ptr": ir.UseDevicePtr, "use_device_addr": ir.UseDeviceAddr,
	"allocate": ir.Allocate, "final": ir.Final, "detach": ir.Detach, "nogroup": ir.Nogroup,
	"num_teams": ir.NumTeams, "num_threads": ir.NumThreads, "thread_limit": ir.ThreadLimit, "collapse": ir.Collapse, "safelen": ir.Safelen,
}

var mapTypes = map[string]ir.MapType{
	"alloc": ir.MapAlloc, "storage": ir.MapAlloc, "to": ir.MapTo, "from": ir.MapFrom, "tofrom": ir.MapToFrom,
	"release": ir.MapRelease, "delete": ir.MapDelete,
}

var dependences = map[string]ir.Dependence{
	"in": ir.DependIn, "out": ir.DependOut, "inout": ir.DependOut, "mutexinoutset": ir.DependMutexInoutSet,
	"inoutset": ir.DependInoutSet, "depobj": ir.DependObject,
}

var behaviors = map[string]ir.Behavior{
	"present": ir.BehavePresent, "firstprivate": ir.BehaveFirstprivate, "private": ir.BehavePrivate,
	"shared": ir.BehaveShared,
}

var categories = map[string]ir.Category{"scalar": ir.Scalars, "aggregate": ir.Aggregates, "pointer": ir.Pointers}

// IsClause reports whether the tokens start with a clause that the analysis needs.
func IsClause(tokens lex.Tokens) bool {
	kind := clauseKinds[tokens.At(0)]
	return kind == ir.Nowait || kind != ir.OtherClause && tokens.At(1) == "("
}

func (d *Directive) kindOf(name string) ir.ClauseKind {
	switch {
	case d.Form != Region && d.Form != StandAlone && d.Form != DeclareMapper:
		return ir.OtherClause
	case d.Name == "depobj" && name == "update":
		return ir.DepobjUpdate
	case d.Name == "interop" && (name == "init" || name == "use" || name == "destroy"):
		return ir.InteropObject
	case name == "destroy":
		return ir.Destroy
	}
	return clauseKinds[name]
}

// addClause structures a clause that has only its name, span and argument, and appends it.
func (d *Directive) addClause(c pragma.Clause) error {
	head := &c.Head
	head.Kind = d.kindOf(head.Name)
	before, after := pragma.CutColon(c.Argument)
	optional := slices.Contains([]ir.ClauseKind{ir.OtherClause, ir.Nowait, ir.Nogroup, ir.Destroy}, head.Kind)
	if len(after) == 0 && !optional {
		return pragma.ErrorAt(head.Span, "the %s clause lacks its argument", head.Name)
	}
	switch head.Kind {
	case ir.OtherClause:
		head.Argument = c.Argument.String()
	case ir.Nogroup, ir.Destroy:
	case ir.Map, ir.To, ir.From:
		return d.addMotion(c, before, after)
	case ir.Depend:
		return d.addDepend(c, before, after)
	case ir.DepobjUpdate:
		head.Dependence = dependences[c.Argument.At(0)]
	case ir.Default, ir.Defaultmap:
		readDefault(head, pragma.SplitColons(c.Argument))
	case ir.If:
		named := Directive{}
		if named.readName(before); len(named.Constructs) > 0 {
			head.Applies = named.Constructs[0]
		}
		c.Value = after
	case ir.Device, ir.Nowait, ir.Final, ir.NumTeams, ir.NumThreads, ir.ThreadLimit, ir.Collapse, ir.Safelen:
		parts := pragma.SplitColons(c.Argument) // modifiers, or a lower bound, come first
		head.Ancestor, c.Value = head.Kind == ir.Device && before.HasPrefix("ancestor"), parts[len(parts)-1]
	case ir.Linear:
		return d.addList(c, linearList(pragma.SplitColons(c.Argument)[0]), len(d.Clauses))
	case ir.Allocate:
		head.Allocator = allocatorIn(before)
		fallthrough
	default:
		return d.addList(c, after, len(d.Clauses))
	}
	d.Clauses = append(d.Clauses, c)
	return nil
}

// addList gives the clause its items, and inserts it at an index.
func (d *Directive) addList(c pragma.Clause, list lex.Tokens, at int) error {
	for _, tokens := range pragma.SplitList(list) {
		if tokens.String() == "omp_all_memory" {
			c.Head.AllMemory = true
		} else if err := c.AddItem(tokens); err != nil {
			return err
		}
	}
	d.Clauses = slices.Insert(d.Clauses, at, c)
	return nil
}

func (d *Directive) addMotion(c pragma.Clause, modifiers, list lex.Tokens) (err error) {
	head := &c.Head
	var deletion ir.Span
	for _, m := range pragma.SplitModifiers(modifiers) {
		switch m.Text {
		case "always":
			head.Always = true
		case "present":
			head.Present = true
		case "self":
			head.Self = true
		case "mapper":
			if name := m.Argument.String(); name != "default" {
				head.Mapper = name
			}
		case "iterator":
			if c.Iterators, err = parseIterators(m); err != nil {
				return err
			}
		case "delete":
			deletion = m.Span
		case "ompx_hold":
			head.Hold = true
		case "close", "ref_ptr", "ref_ptee", "ref_ptr_ptee", "attach":
		default:
			if mapType, known := mapTypes[m.Text]; known {
				head.MapType, head.TypeSpan = mapType, m.Span
			} else if !StartsDirective(lex.Tokens{m.Token}) && m.Argument == nil {
				return pragma.ErrorAt(m.Span, "'%s' is neither a map type nor a modifier", m.Text)
			}
			if m.Text == "storage" && slices.Contains(d.Constructs, ir.TargetExitData) {
				head.MapType = ir.MapRelease
			}
		}
	}
	if !deletion.IsValid() {
		return d.addList(c, list, len(d.Clauses))
	}
	// Since OpenMP 6.0 delete is a modifier, so the data may be copied back before it goes.
	if head.MapType.HasFrom() {
		copyBack := c
		copyBack.Head.Always = true
		if err := d.addList(copyBack, list, len(d.Clauses)); err != nil {
			return err
		}
	}
	head.MapType, head.TypeSpan = ir.MapDelete, deletion
	return d.addList(c, list, len(d.Clauses))
}

func (d *Directive) addDepend(c pragma.Clause, modifiers, list lex.Tokens) (err error) {
	for _, m := range pragma.SplitModifiers(modifiers) {
		if m.Text == "iterator" {
			if c.Iterators, err = parseIterators(m); err != nil {
				return err
			}
		} else if dependence, known := dependences[m.Text]; known {
			c.Head.Dependence = dependence
		}
	}
	if c.Head.Dependence == ir.DependOther { // source and sink list iterations, not storage
		list, c.Iterators = nil, nil
	}
	return d.addList(c, list, len(d.Clauses))
}

func readDefault(head *ir.Clause, parts []lex.Tokens) {
	word := parts[0].At(0)
	head.Behavior = behaviors[word]
	if mapType, known := mapTypes[word]; known {
		head.Behavior, head.MapType, head.TypeSpan = ir.BehaveMap, mapType, parts[0].Span()
	} else if word == "self" {
		head.Behavior, head.MapType, head.Self = ir.BehaveMap, ir.MapAlloc, true
	}
	if len(parts) > 1 {
		head.Category = categories[parts[1].At(0)]
	}
}

// linearList unwraps the "val(list)" of OpenMP 4.5.
func linearList(tokens lex.Tokens) lex.Tokens {
	for _, name := range []string{"val", "ref", "uval"} {
		if list, ok := pragma.Call(tokens, name); ok {
			return list
		}
	}
	return tokens
}

func allocatorIn(modifiers lex.Tokens) string {
	for _, m := range pragma.SplitList(modifiers) {
		if allocator, ok := pragma.Call(m, "allocator"); ok {
			return allocator.String()
		}
	}
	if _, onlyAligned := pragma.Call(modifiers, "align"); onlyAligned {
		return ""
	}
	return modifiers.String()
}

func parseIterators(m pragma.Modifier) ([]pragma.Iterator, error) {
	var iterators []pragma.Iterator
	for _, tokens := range pragma.SplitList(m.Argument) {
		equals := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Text == "=" })
		bounds := pragma.SplitColons(tokens[equals+1:])
		if equals < 1 || len(bounds) < 2 || len(bounds) > 3 || len(bounds[0]) == 0 || len(bounds[1]) == 0 {
			return nil, pragma.ErrorAt(m.Span, "expected an iterator of the form 'name = begin:end' or 'name = begin:end:step'")
		}
		it := pragma.Iterator{Declaration: tokens[:equals], Begin: bounds[0], End: bounds[1]}
		if len(bounds) == 3 {
			it.Step = bounds[2]
		}
		iterators = append(iterators, it)
	}
	return iterators, nil
}
