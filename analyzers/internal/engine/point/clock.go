package point

import (
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Clock follows the execution of one entry. It names symbols after the point, counts the steps,
// and gives the place to whatever is lost or dropped there.
type Clock struct {
	*sym.Space
	// Steps counts the work of this entry, in instructions or their like.
	Steps int

	at       *Point
	journal  *journal.Journal
	contexts map[contextKey]Context
	symbols  map[symbolKey]*sym.Atom
}

type contextKey struct {
	parent Context
	instr  ir.Instr
	block  *ir.Block
	n      int
}

type symbolKey struct {
	contextKey
	role Role
}

// Role keeps apart the symbols that one instruction makes for different ends.
type Role uint8

// The roles.
const (
	Number Role = iota
	Pointer
	Handle
	UnknownBytes
	Operation
	// Object, plus a storage class, is the address of a new object.
	Object
)

// RoleOf returns the role of a value of type t, which may be nil.
func RoleOf(t *ir.Type) Role {
	if t.IsPointer() {
		return Pointer
	}
	return Number
}

// NewClock returns a clock that reads the point from at, which its owner moves.
func NewClock(space *sym.Space, at *Point, j *journal.Journal) *Clock {
	c := &Clock{Space: space, at: at, journal: j}
	c.Reset()
	return c
}

// Reset begins another entry, whose symbols differ from all earlier ones.
func (c *Clock) Reset() {
	c.Steps, c.contexts, c.symbols = 0, map[contextKey]Context{}, map[symbolKey]*sym.Atom{}
}

// Running returns the activation that is running, or nil.
func (c *Clock) Running() *Frame { return c.at.Frame }

func (c *Clock) next() contextKey {
	c.at.serial++
	return contextKey{c.at.Context, c.at.Instr, c.at.Block, c.at.serial}
}

func (c *Clock) contextOf(key contextKey) Context {
	context, ok := c.contexts[key]
	if !ok {
		context = Context(len(c.contexts) + 1)
		c.contexts[key] = context
	}
	return context
}

// Nested returns the context of a call or a body that the current instruction runs.
func (c *Clock) Nested() Context { return c.contextOf(c.next()) }

// Pass returns the context of a loop's nth pass. Pass -1 is the trial of its test.
func (c *Clock) Pass(header *ir.Block, n int) Context {
	return c.contextOf(contextKey{parent: c.at.Context, block: header, n: -1 - n})
}

// Symbol returns the next symbol of the current point.
func (c *Clock) Symbol(role Role, flags sym.Flags) *sym.Atom {
	key := symbolKey{c.next(), role}
	a := c.symbols[key]
	if a == nil || a.Flags != flags {
		a = c.NewAtom(sym.Symbol, flags)
		a.Address = role == Pointer || role >= Object
		c.symbols[key] = a
	}
	return a
}

// Loss returns a loss of knowledge at the current point, or failing that in the current function.
func (c *Clock) Loss(reason event.LossReason) *event.Loss {
	loss := &event.Loss{Reason: reason, At: c.at.Span(), Function: c.at.FunctionName()}
	if !loss.At.IsValid() && c.at.Frame != nil {
		loss.At = c.at.Frame.Function.Span
	}
	return loss
}

// LossAt is Loss with a better place, if that is valid.
func (c *Clock) LossAt(reason event.LossReason, at ir.Span) *event.Loss {
	loss := c.Loss(reason)
	if at.IsValid() {
		loss.At = at
	}
	return loss
}

// Cut notes that a bound drops work in the current function.
func (c *Clock) Cut(bound event.Bound) {
	if c.at.Frame != nil {
		c.journal.Cutoff(c.at.Frame.Function, bound)
	}
}

// Bounded returns the newest elements of a list, up to a limit, and notes a cut if there were more.
func Bounded[T any](c *Clock, list []T, limit int, bound event.Bound) []T {
	if len(list) > limit {
		c.Cut(bound)
	}
	return plist.Newest(list, limit)
}
