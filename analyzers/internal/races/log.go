package races

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// text is the code that makes an access.
type text struct {
	span ir.Span
	addr ir.Expr
	typ  *ir.Type
}

// access is a read or a write of storage that several threads share, at a known place.
type access struct {
	identity
	text
	// source is what the address depends on, and chosenBy what has decided that it is made.
	source, chosenBy source
	combines         bool

	arm        *arm
	assumed    *assumption
	holds      []*held
	atomic     level
	frame      *frame
	constructs []*ir.Directive
}

// identity is what makes an access worth keeping beside the others.
type identity struct {
	place
	offset    int64
	at        ir.Expr
	writes    bool
	stored    value
	seats     seats
	phase     phase
	certainty certainty
}

// place is the bytes of a block whose offsets differ from a polynomial by constants.
type place struct {
	block *block
	base  sym.Value
}

func (a *access) overlaps(b *access) bool {
	return a.offset < b.offset+b.typ.Size && b.offset < a.offset+a.typ.Size
}

// log holds the accesses of one execution, in order.
type log struct {
	all  []*access
	seen map[identity]bool
}

func newLog() log { return log{seen: map[identity]bool{}} }

// touch notes a read, or the write of a value, at an address that has gone through the copies.
func (x *execution) touch(p *path, address value, by text, stored *value) *access {
	b := address.block
	if b == nil || b.owner >= x.seats.innermost() || address.exact == nil || p.isOrdered || by.typ.Size <= 0 || by.typ.Volatile || !by.span.IsValid() {
		return nil
	}
	id := identity{place: place{block: b}, at: by.addr, writes: stored != nil, seats: x.seats, phase: p.phase}
	id.base, id.offset = address.exact.Plus(-address.exact.Const), address.exact.Const
	inside, chosenBy := best(p.arms), p.chosenBy
	if inside != nil {
		id.certainty, chosenBy = inside.certainty, chosenBy|inside.source
	}
	if stored != nil {
		id.stored = *stored
	}
	if id.certainty == doubtful || x.log.seen[id] {
		return nil
	}
	a := &access{
		identity: id, text: by, source: address.source, chosenBy: chosenBy,
		arm: inside, assumed: p.assumed, holds: p.holds, atomic: x.atomic, frame: x.frame, constructs: x.constructs,
	}
	x.log.seen[id], x.log.all = true, append(x.log.all, a)
	return a
}

// update notes that a reduction reads and writes the first element of its list item.
func (x *execution) update(p *path, address value, item *ir.Item) {
	for _, stored := range [...]*value{nil, {source: data | vague}} {
		if a := x.touch(p, address, text{item.Span, item.Base, item.Type}, stored); a != nil {
			a.combines = true
		}
	}
}

// written returns the accesses by their places, for the places that have a write.
func (l *log) written() (lists [][]*access) {
	index := map[place]int{}
	for _, a := range l.all {
		if _, listed := index[a.place]; a.writes && !listed {
			index[a.place], lists = len(lists), append(lists, nil)
		}
	}
	for _, a := range l.all {
		if i, listed := index[a.place]; listed {
			lists[i] = append(lists[i], a)
		}
	}
	return lists
}

// partners holds, by directive, the numbers of some iterations or threads.
type partners map[*ir.Directive][]int64

// partners finds those that the sample lacks, and that may meet its first. If iterations 0 and 1 write a[0] and
// a[1], and iteration 0 reads a[16], then iteration 16 is one.
func (l *log) partners() partners {
	const most = 2
	found := partners{}
	for _, list := range l.written() {
		for _, write := range list {
			for lvl := event.Teams; write.writes && lvl <= event.Lanes; lvl++ {
				d, count, stride := strideOf(write, list, lvl)
				for i := 0; stride != 0 && i < len(list) && len(found[d]) < most; i++ {
					other := list[i]
					apart := (other.offset - write.offset) / stride
					apart = max(apart, -apart)
					if other.seats[lvl] == write.seats[lvl] && (other.offset-write.offset)%stride == 0 && isWorthAdding(apart, count) && !slices.Contains(found[d], apart) {
						found[d] = append(found[d], apart)
					}
				}
			}
		}
	}
	return found
}

// isWorthAdding reports whether a number lies beyond the sample and below a count. If the count is not known, a
// large distance may be there to keep two parts of an array apart.
func isWorthAdding(number int64, count sym.Value) bool {
	const sampled, halo = 2, 8
	if count != nil && count.IsConst() {
		return sampled < number && number < count.Const-1
	}
	return sampled < number && number <= halo
}

// strideOf is for a write by the first iteration or thread at a level. It returns the directive that has those, how many
// it has, and how much further on the second one writes. The stride is 0 for any other write.
func strideOf(write *access, list []*access, l level) (d *ir.Directive, count sym.Value, stride int64) {
	own := write.seats[l]
	var isSecond func(seat) bool
	switch {
	case own.work == nil && l == event.Threads && own.group != nil && own.member == 0:
		d, count = own.group.directive, own.group.size
		isSecond = func(s seat) bool { return s == seat{group: own.group, member: 1} }
	case own.work != nil && own.work.iteration != nil && slices.Equal(own.work.iteration.passes, []int64{0}) && len(own.work.iteration.trips) == 1:
		d, count = own.work.directive, own.work.iteration.trips[0]
		isSecond = func(s seat) bool {
			return s.work != nil && s.work.iteration != nil && s.work.iteration.nest == own.work.iteration.nest && s.work.iteration.passes[0] == 1
		}
	default:
		return nil, nil, 0
	}
	for _, other := range list {
		if other.at == write.at && other.writes && other.phase == write.phase && isSecond(other.seats[l]) {
			return d, count, other.offset - write.offset
		}
	}
	return nil, nil, 0
}
