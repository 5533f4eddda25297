package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/survey"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file knows how directives treat storage that no pointer's name leads to.

// KeepsMapped reports whether all that a directive enters stays mapped from its allocation to its
// release, by code that is in sight.
func (c *Census) KeepsMapped(d *ir.Directive) bool {
	if c.keeping == nil {
		c.keeping = map[*ir.Directive]bool{}
		for _, k := range c.classes {
			for _, u := range k.find(survey.Enter, 0) {
				if keeps, seen := c.keeping[u.Site.Directive]; !seen || keeps {
					c.keeping[u.Site.Directive] = u.In.Function.Callee.Method && len(k.mappedBlocks()) > 0
				}
			}
		}
	}
	return c.keeping[d]
}

// SeedOfObject returns the seed of any object of a class type, or nil. It is always mapped if only its
// constructors enter it, and never if nothing in a whole program does.
func (c *Census) SeedOfObject(record *ir.Record) *Seed {
	seed, known := c.objectSeeds[record.ID]
	if known {
		return seed
	}
	if c.program.Main != nil {
		seed = &Seed{Presence: NeverMapped}
	}
	c.eachLastingMap(func(f *ir.Function, site event.Site) bool {
		if !mayHold(site.Item.Type, record) && !namesMemberOf(site.Item.Base, record) {
			return true
		}
		seed = nil
		if isOwn := site.Item.Type.Record != nil && site.Item.Type.Record.ID == record.ID; isOwn && f.Callee.IsConstructor() && site.Directive.Body == nil {
			seed = &Seed{Presence: AlwaysMapped, Site: site}
		}
		return seed != nil
	})
	c.objectSeeds[record.ID] = seed
	return seed
}

// eachLastingMap visits the items of the maps that outlast a kernel, until visit returns false.
func (c *Census) eachLastingMap(visit func(*ir.Function, event.Site) bool) {
	goesOn := true
	for _, f := range c.flow.Functions {
		if c.flow.Traits(f)&flow.Maps == 0 {
			continue
		}
		f.Body.Instrs(func(instr ir.Instr) {
			d, ok := instr.(*ir.Directive)
			if !ok || !d.Has(ir.TargetEnterData) && !d.Has(ir.TargetData) {
				return
			}
			for _, clause := range d.Clauses {
				for _, item := range clause.Items {
					if goesOn && clause.Kind == ir.Map {
						goesOn = visit(f, event.Site{Directive: d, Clause: clause, Item: item, Function: f.Callee.Name, Name: item.Text})
					}
				}
			}
		})
	}
}

// mayHold reports whether an object of type t is a record, or may have it as a member or a base.
func mayHold(t *ir.Type, record *ir.Record) bool {
	own := t.Innermost().Record
	return own != nil && (own.ID == record.ID || slices.ContainsFunc(own.Fields, func(f ir.Field) bool {
		return len(record.Fields) > 0 && f.Name == record.Fields[0].Name && own.Name != record.Name || mayHold(f.Type, record)
	}))
}

func namesMemberOf(e ir.Expr, record *ir.Record) bool {
	switch e := e.(type) {
	case *ir.Member:
		return slices.ContainsFunc(record.Fields, func(f ir.Field) bool { return f.Name == e.Name }) || namesMemberOf(e.Base, record)
	case *ir.Load:
		return namesMemberOf(e.Addr, record)
	case *ir.Index:
		return namesMemberOf(e.Base, record)
	}
	return false
}
