package sym

import (
	"math/rand/v2"
	"testing"

	"omplint/internal/ir"
)

// world pairs symbolic values with the numbers that they have under one assignment.
type world struct {
	*Space
	random  *rand.Rand
	symbols []Value
	numbers map[*Atom]int64
}

func newWorld(seed uint64) *world {
	w := &world{Space: NewSpace(), random: rand.New(rand.NewPCG(seed, 7)), numbers: map[*Atom]int64{}}
	for range 3 {
		a := w.NewAtom(Symbol, 0)
		w.symbols, w.numbers[a] = append(w.symbols, a.Value), w.random.Int64N(6)
	}
	return w
}

func holds(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func compute(op ir.Op, x, y int64) int64 {
	switch op {
	case ir.Add:
		return x + y
	case ir.Sub:
		return x - y
	case ir.Mul:
		return x * y
	case ir.Div:
		return x / y
	case ir.Rem:
		return x % y
	case ir.Eq, ir.Ne:
		return holds((x == y) == (op == ir.Eq))
	case ir.Lt, ir.Ge:
		return holds((x < y) == (op == ir.Lt))
	default:
		return holds((x > y) == (op == ir.Gt))
	}
}

func (w *world) evaluate(v Value) int64 {
	sum := v.Const
	for _, t := range v.Terms {
		product := t.Coef
		for _, a := range t.Atoms {
			switch {
			case a.Kind == Operation:
				product *= compute(a.Op, w.evaluate(a.X), w.evaluate(a.Y))
			case a.Kind == Test:
				product *= compute(a.Op, w.evaluate(a.X), 0)
			case a.Kind == Choice && w.evaluate(a.If) != 0:
				product *= w.evaluate(a.X)
			case a.Kind == Choice:
				product *= w.evaluate(a.Y)
			default:
				product *= w.numbers[a]
			}
		}
		sum += product
	}
	return sum
}

// number returns an expression that is never negative, as the operands of / and % are taken to be.
func (w *world) number(depth int) (Value, int64) {
	switch n := w.random.Int64N(5); {
	case depth == 0 && n < 2:
		return w.Int(n * 3), n * 3
	case depth == 0:
		return w.symbols[n-2], w.evaluate(w.symbols[n-2])
	}
	x, m := w.number(depth - 1)
	y, n := w.number(w.random.IntN(depth))
	op := []ir.Op{ir.Add, ir.Mul, ir.Div, ir.Rem, ir.Eq}[w.random.IntN(5)]
	if op == ir.Eq {
		cond, truth := w.condition(depth - 1)
		return Choose(cond, x, y), truth*m + (1-truth)*n
	}
	if op == ir.Div || op == ir.Rem {
		n = 1 + w.random.Int64N(4)
		y = w.Int(n)
	}
	return Apply(op, x, y), compute(op, m, n)
}

func (w *world) condition(depth int) (Value, int64) {
	if depth > 0 && w.random.IntN(2) == 0 {
		c, m := w.condition(depth - 1)
		d, n := w.condition(depth - 1)
		if w.random.IntN(2) == 0 {
			return And(c, Not(d)), m & (1 - n)
		}
		return Or(c, d), m | n
	}
	x, m := w.number(depth)
	y, n := w.number(0)
	op := ir.Eq + ir.Op(w.random.IntN(6))
	return Compare(op, x, y), compute(op, m, n)
}

func TestSimplificationKeepsTheValue(t *testing.T) {
	for seed := range uint64(3000) {
		w := newWorld(seed)
		if v, want := w.number(3); !v.Is(Havoc) && w.evaluate(v) != want {
			t.Fatalf("seed %d: %v is %d, want %d", seed, v, w.evaluate(v), want)
		}
	}
}

func TestDecisionsAreTrue(t *testing.T) {
	decided := 0
	for seed := range uint64(3000) {
		w := newWorld(seed)
		var facts Facts
		for range 8 {
			cond, truth := w.condition(w.random.IntN(3))
			answer := facts.Decide(cond)
			if answer != Unknown && (answer == Yes) != (truth == 1) {
				t.Fatalf("seed %d: %v was decided wrongly", seed, cond)
			}
			if answer != Unknown && !cond.IsConst() {
				decided++
			}
			facts = facts.Assume(Choose(w.Int(truth), cond, Not(cond)))
		}
	}
	if decided < 1000 {
		t.Errorf("only %d conditions followed from the facts", decided)
	}
}

func TestConditionsOfAllBranchesAddUp(t *testing.T) {
	w := newWorld(0)
	a, b := Truth(w.symbols[0]), Compare(ir.Lt, w.symbols[1], w.symbols[2])
	if all := Or(And(a, b), Or(Not(a), And(a, Not(b)))); all != w.One {
		t.Errorf("the three ways through 'a && b' add up to %v", all)
	}
	if facts := (Facts{}).Assume(Not(And(a, b))).Assume(a); facts.Decide(b) != No {
		t.Error("'!(a && b)' and 'a' leave b open")
	}
}

func TestExceedsOnlyForAllLargeInputs(t *testing.T) {
	w := newWorld(0)
	n, m := w.symbols[0], w.symbols[1]
	for _, c := range []struct {
		name       string
		end, limit Value
		want       bool
	}{
		{"one too many", n.Plus(1), n, true},
		{"a matrix for a vector", n.Mul(n), n, true},
		{"twice, small sizes aside", n.Times(2).Plus(-100), n, true},
		{"the whole for a half", n, n.Div(w.Int(2)), true},
		{"rounded up to blocks", n.Plus(-1).Div(w.Int(4)).Times(4).Plus(4), n, false},
		{"some huge n", n, w.Int(100), false},
		{"unrelated lengths", m, n, false},
		{"an offset that may be zero", n.Add(m), n, false},
	} {
		if got := (Facts{}).Exceeds(c.end, c.limit); got != c.want {
			t.Errorf("%s: %v exceeds %v is %t", c.name, c.end, c.limit, got)
		}
	}
}

func TestExtentMatchesTheElementsTouched(t *testing.T) {
	for seed := range uint64(2000) {
		w := newWorld(seed)
		i, j := w.NewAtom(Counter, Varying), w.NewAtom(Counter, Varying)
		i.Lo, i.Hi, j.Lo, j.Hi = w.Zero, w.Int(3+w.random.Int64N(4)), w.Zero, w.Int(w.random.Int64N(4))
		offset := i.Value.Times(w.random.Int64N(9) - 3).Add(j.Value.Times(w.random.Int64N(3))).Plus(40)
		guard := []Value{w.One, Compare(ir.Gt, i.Value, w.Zero), Compare(ir.Lt, i.Value, w.Int(3)), Truth(i.Value.Rem(w.Int(2)))}[w.random.IntN(4)]
		e := Facts{}.Extent(Sweep{Offset: offset, Size: w.One, Over: Varying, Running: []*Atom{i, j}, Guards: Conjuncts(guard)})
		touched := map[int64]bool{}
		for n := range (i.Hi.Const + 1) * (j.Hi.Const + 1) {
			if w.numbers[i], w.numbers[j] = n%(i.Hi.Const+1), n/(i.Hi.Const+1); w.evaluate(guard) != 0 {
				touched[w.evaluate(offset)] = true
				if at := w.evaluate(offset); at < e.Lo.Const || at >= e.Hi.Const {
					t.Fatalf("seed %d: %d lies outside [%v, %v)", seed, at, e.Lo, e.Hi)
				}
			}
		}
		if e.Tight && (!touched[e.Lo.Const] || !touched[e.Hi.Const-1]) || e.Dense && int64(len(touched)) != e.Hi.Const-e.Lo.Const {
			t.Fatalf("seed %d: %+v claims more than %v", seed, e, touched)
		}
	}
}

func TestKeysAreEqualOnlyForEqualLists(t *testing.T) {
	s := NewSpace()
	n := s.NewAtom(Symbol, 0).Value
	if s.Key(n, s.One) != s.Key(n.Plus(1).Plus(-1), s.One) {
		t.Error("one list has two keys")
	}
	seen := map[Value]bool{}
	for _, first := range []Value{s.Zero, s.One, n} {
		for second := range int64(2000) {
			key := s.Key(first, s.Int(second))
			if seen[key] {
				t.Fatalf("(%v, %d) has the key of another list", first, second)
			}
			seen[key] = true
		}
	}
}
