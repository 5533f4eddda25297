package races

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// block is a variable, a private copy, or what a pointer from the host leads to.
type block struct {
	id uint32
	// owner is the level whose members each have their own.
	owner level
	// variable is set unless a pointer leads to it. The pointer may depend on source.
	variable *flow.Variable
	source   source
	// fromHost says that it has values before the kernel writes any. Those of a copy are its original's.
	fromHost bool
	original *block
	// isImplicit marks a scalar that the kernel's directive passes by value though no clause says so.
	isImplicit bool
	// isReduced marks the copy that a reduction clause makes.
	isReduced bool
	// contended says that several threads may write it, so that each knows only its own latest stores.
	contended bool
	// relays says that a thread has put in it what it learned from a signal, for the others.
	relays bool
	// escaped says that a pointer to it has been lost.
	escaped bool
}

func (b *block) isScalar() bool { return b.variable != nil && b.variable.Type().IsScalar() }

// contents is what one path has stored in a block. It never changes.
type contents struct {
	cells []cell
	// blurred says that the rest of the block is unknown, and holdsData that it has been computed from data.
	blurred, holdsData bool
}

var blurred, blurredData = &contents{blurred: true}, &contents{blurred: true, holdsData: true}

// withoutValues returns what is left of some contents, which may be nil, after more writes like the last.
func (c *contents) withoutValues() *contents {
	if c != nil && (c.holdsData || len(c.cells) == 1 && c.cells[0].value.isOnlyData() && c.cells[0].value.source&signal == 0) {
		return blurredData
	}
	return blurred
}

// cell is a scalar that was stored in a turn.
type cell struct {
	offset, size int64
	value        value
	turn         int
}

// maxCells bounds the scalars that are kept of one block.
const maxCells = 24

// storage holds the blocks of one execution.
type storage struct {
	blocks   []*block
	globals  map[ir.ID]*block
	pointees map[uint64]*block
}

func newStorage() storage { return storage{globals: map[ir.ID]*block{}, pointees: map[uint64]*block{}} }

func (s *storage) newBlock(b block) *block {
	b.id = uint32(len(s.blocks))
	s.blocks = append(s.blocks, &b)
	return &b
}

// frame is one activation of a function.
type frame struct {
	function *ir.Function
	caller   *frame
	call     *ir.Call
	locals   []*block
	depth    int
}

func newFrame(f *ir.Function, caller *frame, call *ir.Call) *frame {
	made := &frame{function: f, caller: caller, call: call, locals: make([]*block, len(f.Locals))}
	if caller != nil {
		made.depth = caller.depth + 1
	}
	return made
}

func (f *frame) outermost() *frame {
	for f.caller != nil {
		f = f.caller
	}
	return f
}

// declare gives a local new storage, which belongs to whoever runs the declaration.
func (x *execution) declare(local *ir.Local) *block {
	owner := x.seats.innermost()
	if local.Register {
		owner = event.Lanes
	}
	x.frame.locals[local.Index] = x.newBlock(block{owner: owner, variable: &flow.Variable{Local: local}})
	return x.frame.locals[local.Index]
}

// blockOf returns the storage of a variable, without regard to private copies.
func (x *execution) blockOf(v flow.Variable) *block {
	switch {
	case v.Global != nil:
		if x.globals[v.Global.ID] == nil {
			x.globals[v.Global.ID] = x.capture(v)
		}
		return x.globals[v.Global.ID]
	case x.frame.locals[v.Local.Index] != nil:
	case v.Local.Register || x.frame.caller != nil:
		x.declare(v.Local)
	default:
		x.frame.locals[v.Local.Index] = x.capture(v)
	}
	return x.frame.locals[v.Local.Index]
}

// addressOf leads to the private copy of a whole variable. That of a member is found once its offset is known.
func (x *execution) addressOf(v flow.Variable) value {
	address := value{exact: x.Zero, block: x.blockOf(v)}
	for c := x.copies; c != nil; c = c.outer {
		if c.of == address.block && c.size == 0 {
			return x.throughCopies(address)
		}
	}
	return address
}

// read returns the scalar of type t at an address, which has gone through the copies. name is how the code spells it.
func (x *execution) read(p *path, address value, t *ir.Type, name func() string) value {
	b := address.block
	if b == nil || b.escaped {
		return unknown(t)
	}
	held := p.contents.Get(b.id)
	if held != nil && address.exact != nil && address.exact.IsConst() {
		for _, c := range held.cells {
			if c.offset == address.exact.Const && c.size == t.Size && (!b.contended || c.turn == p.turn) {
				return c.value
			}
		}
	}
	switch {
	case b.relays && t.IsNumber():
		return signalled
	case (b.contended || held == blurredData && b.isScalar()) && t.IsNumber(), b.fromHost && address.exact == nil && address.source&lost == 0 && t.IsNumber():
		return value{source: data | vague}
	case b.contended || !b.fromHost || address.exact == nil || held != nil && held.blurred:
		return unknown(t)
	}
	return x.initialValue(p, address, t, name)
}

// initialValue returns what the host has put at an address.
func (x *execution) initialValue(p *path, address value, t *ir.Type, name func() string) value {
	for address.block.original != nil {
		address.block = address.block.original
	}
	if b := address.block; b.isScalar() {
		if v, ok := x.hostValue(p, *b.variable); ok {
			return v
		}
	}
	digest := x.digestOf(loading, address, value{})
	switch {
	case t.IsPointer():
		if x.pointees[digest] == nil {
			x.pointees[digest] = x.newBlock(block{fromHost: true})
		}
		if address.source != 0 {
			x.pointees[digest].source = data
		}
		return value{exact: x.Zero, block: x.pointees[digest], source: address.source}
	case address.source != 0:
		return value{digest: digest, source: data}
	case t.Kind == ir.Int && x.symbols[digest] == nil:
		return x.symbol(digest, name())
	case t.Kind == ir.Int:
		return x.symbol(digest, "")
	}
	return value{digest: digest}
}

// write stores a scalar of some size at an address, which has gone through the copies.
func (x *execution) write(p *path, address value, size int64, v value) {
	b := address.block
	if b != nil && b.owner < x.seats.innermost() && len(p.holds) == 0 && (x.atomic == event.WholeKernel || b.owner > event.WholeKernel && v.isCaptured()) {
		b.relays = b.relays || v.source&signal != 0 || p.isOrdered
	}
	if b == nil || !x.keepsValues(b) || address.exact == nil || !address.exact.IsConst() {
		x.lose(v)
		x.overwrite(p, b)
		return
	}
	stored := cell{address.exact.Const, size, v, p.turn}
	now := &contents{cells: []cell{stored}}
	if held := p.contents.Get(b.id); held != nil && !b.isScalar() {
		now.blurred = held.blurred || len(held.cells) >= maxCells
		for _, c := range held.cells[max(0, len(held.cells)-maxCells+1):] {
			if c.offset >= stored.offset+size || stored.offset >= c.offset+c.size {
				now.cells = append(now.cells, c)
			}
		}
	}
	p.contents = p.contents.Set(b.id, now)
}

// keepsValues notes a write to a block, and reports whether what is stored there is followed.
func (x *execution) keepsValues(b *block) bool {
	b.contended = b.contended || b.owner < x.seats.innermost()
	return b.isScalar() || !b.contended && b.variable != nil
}

// overwrite makes all in a block, which may be nil, unknown.
func (x *execution) overwrite(p *path, b *block) {
	if b != nil {
		x.keepsValues(b)
		p.blur(b)
	}
}

// lose is for a value that is no longer followed. If it points to a variable, anything may write that.
func (x *execution) lose(v value) {
	if v.block != nil && v.block.variable != nil && !v.block.fromHost {
		v.block.escaped = true
	}
}

// forget makes unknown the variables that some blocks of code may change.
func (x *execution) forget(p *path, code []*ir.Block) {
	x.eachChanged(code, func(b *block) { p.contents = p.contents.Set(b.id, p.contents.Get(b.id).withoutValues()) })
}

// eachChanged visits the storage of the variables from outside some code that it may change.
func (x *execution) eachChanged(code []*ir.Block, visit func(*block)) {
	for _, b := range code {
		for _, v := range x.changedBy(b) {
			if v.Global != nil || x.frame.locals[v.Local.Index] != nil || x.frame.caller == nil && !x.host.declaredIn(x.directive)[v.Local] {
				visit(x.addressOf(v).block)
			}
		}
	}
}
