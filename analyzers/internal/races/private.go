package races

import "omplint/internal/ir"

// This file has what the data-sharing clauses do.

// privateCopy puts a block in place of some bytes of another, or with no size of all. Offsets stay as they are.
type privateCopy struct {
	of, copy     *block
	offset, size int64
	outer        *privateCopy
}

// throughCopies leads an address to the private copy that stands for it here, if one does.
func (x *execution) throughCopies(address value) value {
	var apply func(*privateCopy)
	apply = func(c *privateCopy) {
		if c == nil {
			return
		}
		apply(c.outer)
		at := address.exact
		if c.of == address.block && (c.size == 0 || at == nil || !at.IsConst() || c.offset <= at.Const && at.Const < c.offset+c.size) {
			address.block = c.copy
		}
	}
	apply(x.copies)
	return address
}

// privatise gives each member of a level its own copy of the storage at an address: of a member of some size, or
// with 0 of the whole block. keepsValue says that the copy starts as the original is.
func (x *execution) privatise(p *path, address value, size int64, owner level, keepsValue bool) *block {
	original := x.throughCopies(address).block
	if original == nil {
		return nil
	}
	made := x.newBlock(block{owner: owner, variable: original.variable, fromHost: keepsValue && original.fromHost, original: original})
	if keepsValue && !original.contended {
		p.contents = p.contents.Set(made.id, p.contents.Get(original.id))
	} else {
		p.blur(made)
	}
	x.copies = &privateCopy{of: original, copy: made, outer: x.copies}
	if address.exact != nil && address.exact.IsConst() {
		x.copies.offset, x.copies.size = address.exact.Const, size
	}
	return made
}

func (x *execution) privatiseItems(p *path, c *construct) {
	for _, clause := range c.Clauses {
		owner := c.private
		switch clause.Kind {
		case ir.Firstprivate:
			owner = c.firstprivate
		case ir.Private, ir.Lastprivate, ir.Linear, ir.Reduction:
		case ir.Default:
			x.privatiseByDefault(p, c, clause.Behavior)
			continue
		default:
			continue
		}
		for _, item := range clause.Items {
			var size int64
			if _, isMember := item.Base.(*ir.Member); isMember && len(item.Dims) == 0 {
				size = max(item.Type.Size, 0)
			}
			if made := x.privatise(p, x.evalQuietly(p, item.Base), size, owner, clause.Kind == ir.Firstprivate); made != nil {
				made.isReduced = clause.Kind == ir.Reduction
			}
		}
	}
}

func (x *execution) privatiseByDefault(p *path, c *construct, behavior ir.Behavior) {
	if behavior != ir.BehavePrivate && behavior != ir.BehaveFirstprivate {
		return
	}
	for _, addr := range x.flow.Captures(c.Body, c.ReductionOperands()) {
		v := rootOf(addr)
		if t := v.Type(); t.Reference {
			addr = &ir.Load{Addr: addr, Type: t}
		}
		if !names(c.Directive, v, ir.Shared, ir.Private, ir.Firstprivate, ir.Lastprivate, ir.Reduction) {
			x.privatise(p, x.evalQuietly(p, addr), 0, c.firstprivate, behavior == ir.BehaveFirstprivate)
		}
	}
}

// combine notes the last step of a construct's reductions, which is an ordinary update of each original.
func (x *execution) combine(p *path, c *construct) {
	defer x.restore(x.scope)
	if at := &x.seats[c.reduces]; c.starts[c.reduces] == nil && at.group != nil && at.work == nil {
		// The members that are there already take turns.
		if at.member > 0 {
			return
		}
		at.work = &work{directive: c.Directive}
	}
	for _, clause := range c.Clauses {
		for i := 0; clause.Kind == ir.Reduction && i < len(clause.Items); i++ {
			item := clause.Items[i]
			address := x.throughCopies(x.evalQuietly(p, item.Base))
			for _, dim := range item.Dims {
				address = x.apply(p, ir.Add, address, x.apply(p, ir.Mul, x.evalQuietly(p, dim.Lower), x.evalQuietly(p, dim.Step)))
			}
			x.update(p, address, item)
			if x.overwrite(p, address.block); address.block != nil {
				p.contents = p.contents.Set(address.block.id, blurredData)
			}
		}
	}
}
