package classes

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/classes/survey"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file knows how directives treat storage that no pointer's name leads to.

// keeping is what becomes of the storage that a directive enters.
type keeping uint8

const (
	mayRelease keeping = iota + 1
	keepsMapped
	byAllocator
)

// KeepsMapped reports whether all that a directive enters stays mapped from its allocation, in the
// same method, to its release.
func (c *Census) KeepsMapped(d *ir.Directive) bool { return c.keepingOf(d) >= keepsMapped }

// IsAllocators reports whether a directive is that by which an allocator maps its blocks.
func (c *Census) IsAllocators(d *ir.Directive) bool { return c.keepingOf(d) == byAllocator }

func (c *Census) keepingOf(d *ir.Directive) keeping {
	if c.keeping != nil {
		return c.keeping[d]
	}
	c.keeping = map[*ir.Directive]keeping{}
	c.eachLastingMap(func(f *ir.Function, site event.Site) bool {
		if allocates, _ := model.IsAllocatorMethod(f.Callee); allocates && site.Directive.Body == nil {
			c.keeping[site.Directive] = byAllocator
		}
		return true
	})
	for _, k := range c.classes {
		for _, u := range k.find(survey.Enter, 0) {
			if c.keeping[u.Site.Directive] == byAllocator {
				continue
			}
			own := mayRelease
			if u.In.Function.Callee.Method && len(k.mappedBlocks()) > 0 && k.ordered().actions(u.In)&survey.Allocate != 0 {
				own = keepsMapped
			}
			c.keeping[u.Site.Directive] = min(own, cmp.Or(c.keeping[u.Site.Directive], own))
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
		mayBeMember := isOneObject(site.Item, f) && isHeldBy(record, site.Item.Type)
		if !mayHold(site.Item.Type, record) && !namesMemberOf(site.Item.Base, record) && !mayBeMember {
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
	if own == nil || own.ID == record.ID {
		return own != nil
	}
	lacks := func(f ir.Field) bool { return !hasField(own, f.Name) }
	return own.Name != record.Name && !slices.ContainsFunc(record.Fields, lacks) ||
		slices.ContainsFunc(own.Fields, func(f ir.Field) bool { return mayHold(f.Type, record) })
}

// isOneObject tells a list item in f from an array of its type: it has no section, or is of a method's own class.
func isOneObject(item *ir.Item, f *ir.Function) bool {
	if len(item.Dims) == 0 {
		return true
	}
	if !f.Callee.Method || len(f.Params) == 0 || item.Type.Record == nil {
		return false
	}
	own := flow.RecordAt(f.Params[0].Type)
	return own != nil && own.ID == item.Type.Record.ID
}

// isHeldBy reports whether a record has an object of a class type among its members.
func isHeldBy(record *ir.Record, t *ir.Type) bool {
	held := t.Innermost().Record
	return held != nil && slices.ContainsFunc(record.Fields, func(f ir.Field) bool {
		own := f.Type.Innermost().Record
		return own != nil && (own.ID == held.ID || isHeldBy(own, t))
	})
}

func hasField(record *ir.Record, name string) bool {
	return slices.ContainsFunc(record.Fields, func(f ir.Field) bool { return f.Name == name })
}

func namesMemberOf(e ir.Expr, record *ir.Record) bool {
	switch e := e.(type) {
	case *ir.Member:
		return hasField(record, e.Name) || namesMemberOf(e.Base, record)
	case *ir.Load:
		return namesMemberOf(e.Addr, record)
	case *ir.Index:
		return namesMemberOf(e.Base, record)
	}
	return false
}
