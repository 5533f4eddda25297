package races

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// group is the teams of a kernel, the threads of one parallel region, or the lanes of one run of a loop.
type group struct {
	directive *ir.Directive
	size      sym.Value
	// reach, if it is above 0, is how far apart two iterations must be so that they never run at once.
	reach int64
	// isOptional says that a compiler may run the members one after another. keepsScalarsApart says that it
	// gives each its own copy of a scalar that it writes before it reads it.
	isOptional, keepsScalarsApart bool
}

// work is an iteration, a section or a single block. Any member of its group may get it.
type work struct {
	directive *ir.Directive
	iteration *iteration
	// levels lists those among whose members the directive shares it out.
	levels []level
}

// seat says who runs the code at one level: a member of a group, or whichever member gets some work.
type seat struct {
	group  *group
	member int
	work   *work
}

type seats [event.Lanes + 1]seat

func (s *seats) innermost() (l level) {
	for l = event.Lanes; l > event.WholeKernel && s[l].group == nil; l-- {
	}
	return l
}

// isFree reports whether all members of a level run the code, so that they can share out work.
func (s *seats) isFree(l level) bool { return s[l].group != nil && s[l].work == nil }

func (s *seats) isWholeTeam() bool { return s.isFree(event.Threads) }

// construct is what a directive of either model does to the threads and their storage.
type construct struct {
	*ir.Directive
	// starts holds the groups that it starts.
	starts [event.Lanes + 1]*group
	// shares lists the levels, from the outermost, among whose members it shares out its iterations or its one block.
	shares []level
	// loops counts the loops of its nest. It is 0 for a block.
	loops int
	// onlyFirst says that only the first member of what it starts runs the body.
	onlyFirst bool
	// The levels at which its private and its firstprivate clauses make copies, and the outermost that a reduction covers.
	private, firstprivate, reduces level
}

// newGroup returns a group whose size is that of the first of some clauses that the directive has.
func (x *execution) newGroup(p *path, d *ir.Directive, sizes ...*ir.Clause) *group {
	for _, clause := range sizes {
		if clause == nil || clause.Value == nil {
			continue
		}
		if size := x.evalQuietly(p, clause.Value); size.exact != nil && size.source == 0 {
			return &group{directive: d, size: size.exact}
		}
		break
	}
	return &group{directive: d, size: x.NewAtom(sym.Symbol, 0).Value}
}

// evalQuietly evaluates an operand of a clause, which is no access of the kernel's.
func (x *execution) evalQuietly(p *path, e ir.Expr) value {
	trial := p.fork()
	trial.isOrdered = true
	return x.eval(trial, e)
}

// count returns the constant operand of a clause, which may be nil, or 0.
func (x *execution) count(p *path, clause *ir.Clause) int64 {
	if clause == nil || clause.Value == nil {
		return 0
	}
	if v := x.evalQuietly(p, clause.Value); v.exact != nil && v.exact.IsConst() {
		return v.exact.Const
	}
	return 0
}

// runConstruct executes a construct, and returns the path after it.
func (x *execution) runConstruct(p *path, c *construct) *path {
	outer := x.scope
	inside := p.fork()
	x.begin(inside, c)
	var ends []*path
	switch {
	case slices.ContainsFunc(c.shares, func(l level) bool { return x.seats[l].member > 0 }):
		// The first member has stood for all.
	case c.loops > 0:
		ends = x.runIterations(inside, c)
	case len(c.shares) > 0:
		ends = append(ends, x.runWork(inside, c, nil))
	case c.starts != [len(c.starts)]*group{}:
		ends = x.runMembers(inside, c)
	default:
		end := x.runGraph(inside, c.Body, nil)
		if x.restore(outer); end != nil {
			x.combine(end, c)
		}
		return end
	}
	x.restore(outer)
	for _, end := range ends {
		if end != nil {
			x.forgetChanges(p, inside, end)
			p.isOrdered = p.isOrdered || end.isOrdered && c.starts[event.Threads] == nil
		}
	}
	x.forget(p, c.Body.Blocks)
	x.combine(p, c)
	return p
}

// begin starts a construct's groups, and makes its private copies.
func (x *execution) begin(p *path, c *construct) {
	x.privatiseItems(p, c)
	for l, started := range c.starts {
		if started != nil {
			clear(x.seats[l:])
			x.seats[l].group = started
		}
	}
	if len(c.shares) > 0 && c.loops > 0 || c.starts != [len(c.starts)]*group{} {
		x.constructs = append(slices.Clip(x.constructs), c.Directive)
	}
	if c.starts[event.Threads] != nil {
		p.phase = 0
	}
	for _, counter := range x.countersOf(c) {
		x.privatise(p, x.addressOf(counter), 0, event.Lanes, true)
	}
	x.eachChanged(c.Body.Blocks, func(b *block) {
		b.contended = b.contended || b.isScalar() && b.owner < x.seats.innermost()
	})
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

// runMembers runs the body for a sample of the teams or threads that the construct starts.
func (x *execution) runMembers(p *path, c *construct) (ends []*path) {
	l := x.seats.innermost()
	members := []int64{0, 1}
	switch {
	case c.onlyFirst:
		members = members[:1]
	case l == event.Threads && x.seats[event.Teams].member == 0:
		members = append(append(members, 2), x.extra[c.Directive]...)
	case l == event.Threads:
		members = members[:1]
	}
	for _, member := range members {
		own := p.fork()
		exists := sym.Compare(ir.Lt, x.Int(member), x.seats[l].group.size)
		if exists == x.Zero {
			continue
		} else if exists != x.One {
			own.assume(exists)
		}
		x.seats[l].member = int(member)
		x.newTurn(own)
		ends = append(ends, x.runGraph(own, c.Body, nil))
	}
	return ends
}

// runWork runs a block, or one iteration, for whichever member gets it.
func (x *execution) runWork(p *path, c *construct, only *iteration) *path {
	own, given := p.fork(), &work{c.Directive, only, c.shares}
	for _, l := range c.shares {
		x.seats[l].work = given
		own.chosenBy &^= numberOf(l)
	}
	x.newTurn(own)
	return x.runGraph(own, c.Body, only)
}

// numberOf returns the source of the number by which a member of a level knows itself.
func numberOf(l level) source {
	return [...]source{event.Teams: byTeam, event.Threads: byThread, event.Lanes: 0}[l]
}

// skip leaves out the body of a directive.
func (x *execution) skip(p *path, d *ir.Directive) *path {
	x.forget(p, d.Body.Blocks)
	return p
}

// runAtomic runs an atomic construct, which keeps apart the members of a level and of those inside it.
func (x *execution) runAtomic(p *path, d *ir.Directive, covers level) *path {
	defer x.restore(x.scope)
	x.atomic = covers
	return x.runGraph(p, d.Body, nil)
}
