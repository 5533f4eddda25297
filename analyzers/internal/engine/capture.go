package engine

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// captured is a variable from outside that a target region uses.
type captured struct {
	key     binding
	address value
	typ     *ir.Type
	size    value
	site    event.Site
	passing passing
	// value is a scalar's value when the directive was met.
	value value
	addr  ir.Expr
}

// passing says how a variable gets into a target region.
type passing uint8

const (
	byMapping passing = iota
	byTranslation
	byImplicitValue
	byValue
	asPrivate
	asDevicePointer
	asDeviceAddress
	asClosure
)

// variableAt returns the expression for a variable's storage, which for a reference is its referent's.
func variableAt(addr ir.Expr) (ir.Expr, *ir.Type) {
	var t *ir.Type
	switch e := addr.(type) {
	case *ir.LocalAddr:
		t = e.Local.Type
	case *ir.GlobalAddr:
		t = e.Global.Type
	}
	if t.Reference && t.Elem != nil {
		return &ir.Load{Addr: addr, Type: t}, t.Elem
	}
	return addr, t
}

// variableOf describes a variable. It fails for one that has no storage yet.
func (x *machine) variableOf(s *state, addr ir.Expr, t *ir.Type) (v captured, ok bool) {
	v = captured{typ: t, size: x.sizeOf(t), addr: addr}
	v.key, v.address = x.bindingOf(s, addr)
	o, _ := x.resolve(s, v.address)
	if o == nil || x.content(s, o) == nil {
		return v, false
	}
	if v.size == nil {
		v.size = x.content(s, o).size
	}
	return v, true
}

// clauseOn returns the first of a directive's items of the given kinds that is the variable.
func (x *machine) clauseOn(s *state, d *ir.Directive, v *captured, kinds ...ir.ClauseKind) (*ir.Clause, *ir.Item) {
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if !slices.Contains(kinds, clause.Kind) {
				break
			}
			if ir.Spell(item.Base) == ir.Spell(v.addr) && x.probe(func() value { return x.eval(s, item.Base) }) == v.address {
				return clause, item
			}
		}
	}
	return nil, nil
}

// capture decides how each variable of a target region is passed, and adds the implicit maps.
func (c *construct) capture(s *state) (variables []captured) {
	d, explicit := c.directive, len(c.sections)
	for _, addr := range c.flow.Captures(d) {
		if global, ok := addr.(*ir.GlobalAddr); ok && c.globalObject(global.Global).global.Linkage == ir.DeclareLocal {
			continue
		}
		addr, t := variableAt(addr)
		v, ok := c.variableOf(s, addr, t)
		if !ok {
			continue
		}
		v.site = event.Site{Directive: d, Function: c.functionName(), Name: ir.Spell(addr)}
		v.passing = c.passingOf(s, &v, c.sections[:explicit])
		if t.IsScalar() && v.passing != byMapping && v.passing != asPrivate && v.passing != asDeviceAddress {
			v.value = c.load(s, v.address, t, origin{span: d.NameSpan, addr: addr, possible: v.site.Item == nil && !t.IsPointer() && !c.flow.ReadsFirst(d, addr)})
		}
		if c.device != nil {
			c.mapImplicitly(s, &v, explicit)
		}
		variables = append(variables, v)
	}
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if clause.Kind == ir.Reduction && len(item.Dims) > 0 && c.device != nil {
				c.mapReduction(s, c.site(d, clause, item), explicit)
			}
		}
	}
	return variables
}

func (c *construct) passingOf(s *state, v *captured, explicit []section) passing {
	d := c.directive
	o, offset := c.resolve(s, v.address)
	isClosure := v.typ.Record != nil && v.typ.Record.Invoke != nil
	if isClosure && c.device != nil {
		return asClosure
	}
	if clause, _ := c.clauseOn(s, d, v, ir.Map, ir.Reduction, ir.Lastprivate, ir.Linear); clause != nil {
		return byMapping
	}
	if clause, item := c.clauseOn(s, d, v, ir.Private, ir.Firstprivate, ir.IsDevicePtr, ir.HasDeviceAddr); clause != nil {
		v.site = c.site(d, clause, item)
		return map[ir.ClauseKind]passing{ir.Private: asPrivate, ir.Firstprivate: byValue, ir.IsDevicePtr: asDevicePointer, ir.HasDeviceAddr: asDeviceAddress}[clause.Kind]
	}
	named := slices.ContainsFunc(explicit, func(sec section) bool { return sec.object == o && !s.disjoint(sec.interval, sized(offset, v.size)) })
	isBase := slices.ContainsFunc(explicit, func(sec section) bool { return sec.holder == v.address })
	switch {
	case o.global != nil && o.global.Linkage != ir.HostOnly || named:
		return byMapping
	case isBase && v.typ.IsPointer():
		return byTranslation
	}
	switch behavior := defaultFor(d, v.typ); {
	case behavior == nil || behavior.Behavior == ir.BehaveDefault:
	case behavior.Behavior == ir.BehaveFirstprivate && v.typ.IsPointer():
		return byTranslation
	case behavior.Behavior == ir.BehaveFirstprivate:
		return byValue
	case behavior.Behavior == ir.BehavePrivate:
		return asPrivate
	case v.site.Name != "this" && v.site.Name != "":
		return byMapping
	}
	switch {
	case v.typ.IsPointer():
		return byTranslation
	case v.typ.IsScalar() && c.isPrivateByDefault(s, v):
		return byValue
	case v.typ.IsScalar():
		return byImplicitValue
	}
	return byMapping
}

// isPrivateByDefault reports whether a combined construct's default clause asks for a private copy.
func (c *construct) isPrivateByDefault(s *state, v *captured) bool {
	clause := c.directive.Clause(ir.Default)
	if clause == nil || clause.Behavior != ir.BehavePrivate && clause.Behavior != ir.BehaveFirstprivate {
		return false
	}
	shared, _ := c.clauseOn(s, c.directive, v, ir.Shared)
	return shared == nil
}

func defaultFor(d *ir.Directive, t *ir.Type) *ir.Clause {
	category := ir.Aggregates
	if t.IsPointer() {
		category = ir.Pointers
	} else if t.IsScalar() {
		category = ir.Scalars
	}
	for _, clause := range d.Clauses {
		if clause.Kind == ir.Defaultmap && (clause.Category == category || clause.Category == ir.AllVariables) {
			return clause
		}
	}
	return nil
}

func (c *construct) mapImplicitly(s *state, v *captured, explicit int) {
	switch {
	case v.passing == byMapping:
		c.addImplicit(s, v.address, v.typ, v.size, v.site, explicit)
	case v.site.Name == "this" && v.value != nil && v.typ.Elem != nil:
		site := v.site
		site.Name = "this[:1]"
		c.addImplicit(s, v.value, v.typ.Elem, c.sizeOf(v.typ.Elem), site, explicit)
	case v.passing == asClosure:
		c.mapCaptures(s, v.address, v.typ, explicit)
	}
}

// mapCaptures maps what a closure refers to, so that it runs on the device as it would on the host.
func (c *construct) mapCaptures(s *state, closure value, t *ir.Type, explicit int) {
	o, offset := c.resolve(s, closure)
	if o == nil {
		return
	}
	for _, field := range t.Record.Fields {
		if field.Type.Record != nil && field.Type.Record.Invoke != nil {
			c.mapCaptures(s, closure.Plus(field.Offset), field.Type, explicit)
		} else if field.Type.Elem != nil && (field.Type.Reference || field.Name == "this") {
			site := event.Site{Directive: c.directive, Function: c.functionName(), Name: field.Name}
			referent := c.read(s, o, offset.Plus(field.Offset), pointerSize, true)
			first := len(c.sections)
			c.addImplicit(s, referent, field.Type.Elem, c.sizeOf(field.Type.Elem), site, explicit)
			for i := first; i < len(c.sections); i++ {
				c.sections[i].carried = true
			}
		}
	}
}

func (c *construct) addImplicit(s *state, address value, t *ir.Type, size value, site event.Site, explicit int) {
	o, offset := c.resolve(s, address)
	if o == nil || o.constant || o.host != nil || c.content(s, o) == nil {
		return
	}
	sec := section{interval: sized(offset, size), object: o, site: site, base: offset, implicit: true, pointer: t.IsPointer(), element: t.Size}
	for element := t; element.Kind == ir.Array && element.Elem != nil; {
		element = element.Elem
		sec.element = element.Size
	}
	for _, other := range c.sections[:explicit] {
		if other.object != o || s.disjoint(other.interval, sec.interval) {
			continue
		}
		// With one part present and another mapped by way of a pointer, the variable may be either.
		if other.name() != site.Name && slices.ContainsFunc(c.content(s, o).mappings, func(m *mapping) bool { return !m.partial && s.disjoint(m.interval, other.interval) }) {
			c.obscure(s, o)
		}
		return
	}
	sec.setType(ir.MapToFrom)
	if behavior := defaultFor(c.directive, t); behavior != nil && behavior.Behavior == ir.BehaveMap {
		sec.setType(behavior.MapType)
	} else if behavior != nil && behavior.Behavior == ir.BehavePresent {
		sec.mustExist = site.Name != "this[:1]"
	}
	sec.from = sec.from && !t.IsReadOnly()
	c.obscureAliases(s, o)
	c.sections = append(c.sections, c.expand(s, sec, t, "")...)
}

func (c *construct) mapReduction(s *state, site event.Site, explicit int) {
	sec, ok := c.section(s, site)
	if ok && !slices.ContainsFunc(c.sections, func(other section) bool { return other.object == sec.object && (other.implicit || explicit > 0) }) {
		sec.setType(ir.MapToFrom)
		sec.implicit = true
		c.sections = append(c.sections, sec)
	}
}
