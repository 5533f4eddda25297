package races

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// construct is what a directive of either model does to the threads and their storage.
type construct struct {
	*ir.Directive
	// starts holds the groups that it starts.
	starts [event.Lanes + 1]*group
	// shares lists the levels, from the outermost, among whose members it shares out its iterations or its one block.
	shares []level
	// loops counts the loops of its nest, whose counters are private whether or not it shares them out. It is 0 for a block.
	loops int
	// onlyFirst says that only the first member of what it starts runs the body.
	onlyFirst bool
	// The levels at which its private and its firstprivate clauses make copies, and the outermost that a reduction covers.
	private, firstprivate, reduces level
}

func (c *construct) sharesLoops() bool { return c.loops > 0 && len(c.shares) > 0 }

func (c *construct) startsAny() bool { return c.starts != [len(c.starts)]*group{} }

// newGroup returns a group whose size a clause gives, if that is not nil.
func (x *execution) newGroup(p *path, d *ir.Directive, clause *ir.Clause) *group {
	if clause != nil && clause.Value != nil {
		if size := x.evalQuietly(p, clause.Value); size.exact != nil && size.source == 0 {
			return &group{directive: d, size: size.exact}
		}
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
	case c.sharesLoops():
		ends = x.runIterations(inside, c)
	case len(c.shares) > 0:
		ends = append(ends, x.runWork(inside, c, nil))
	case c.startsAny():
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
	if c.sharesLoops() || c.startsAny() {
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
