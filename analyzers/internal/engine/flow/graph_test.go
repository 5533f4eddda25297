package flow_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"omplint/internal/ir"
)

// edges lists the successors of each block: none for a return, one for a jump, two for a branch.
type edges [][]int

func (e edges) graph() *ir.Graph {
	g := &ir.Graph{}
	for i := range e {
		g.Blocks = append(g.Blocks, &ir.Block{Index: i, Exit: &ir.Return{}})
	}
	for i, next := range e {
		switch len(next) {
		case 1:
			g.Blocks[i].Exit = &ir.Jump{To: g.Blocks[next[0]]}
		case 2:
			g.Blocks[i].Exit = &ir.Branch{Then: g.Blocks[next[0]], Else: g.Blocks[next[1]]}
		}
	}
	return g
}

// reaches searches a graph with no loops for a path that avoids a block.
func (e edges) reaches(from, to, avoid int) bool {
	return from != avoid && (from == to || slices.ContainsFunc(e[from], func(next int) bool { return e.reaches(next, to, avoid) }))
}

func TestOrderAndDominatorsAgreeWithASearchOfAllPaths(t *testing.T) {
	const blocks, none = 9, -1
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		e := make(edges, blocks)
		for i := range blocks - 1 {
			for range 1 + random.IntN(2) {
				e[i] = append(e[i], i+1+random.IntN(min(3, blocks-1-i)))
			}
		}
		g := e.graph()
		described := describe().Graph(g)
		for i, b := range g.Blocks {
			var want *ir.Block
			for earlier := 0; earlier < i && e.reaches(0, i, none); earlier++ {
				if !e.reaches(0, i, earlier) {
					want = g.Blocks[earlier]
				}
				if e.reaches(0, earlier, none) && slices.Contains(e[earlier], i) && described.Blocks[earlier].Order >= described.Blocks[i].Order {
					t.Fatalf("%v: the edge from %d to %d leads backwards", e, earlier, i)
				}
			}
			if got := described.Dominator(b); got != want {
				t.Fatalf("%v: the dominator of %d is %+v, want %+v", e, i, got, want)
			}
		}
	}
}

func TestHandlerIsReachedFromTheCallThatUnwindsToIt(t *testing.T) {
	g := edges{{1}, {}, {}}.graph()
	g.Blocks[1].Instrs = []ir.Instr{&ir.Call{Unwind: g.Blocks[2]}}
	if got := describe().Graph(g).Dominator(g.Blocks[2]); got != g.Blocks[1] {
		t.Errorf("its dominator is %+v", got)
	}
}

func TestBlockIsDoomedIfItOnlyLeadsToAHalt(t *testing.T) {
	die := function("die")
	die.Body.Blocks[0].Exit = &ir.Halt{}
	for name, c := range map[string]struct {
		instr ir.Instr
		exit  ir.Exit
		want  bool
	}{
		"exit(1)":                    {systemCall("exit", integer), &ir.Halt{}, true},
		"a function that only halts": {call("die"), &ir.Return{}, true},
		"a kernel before the halt":   {kernel, &ir.Halt{}, false},
		"a return":                   {call("unseen"), &ir.Return{}, false},
	} {
		// if (...) { 1; 2 } else { 3 }
		g := edges{{1, 3}, {2}, {}, {}}.graph()
		g.Blocks[2].Instrs, g.Blocks[2].Exit = []ir.Instr{c.instr}, c.exit
		if b := describe(die).Graph(g).Blocks; b[0].Doomed || b[1].Doomed != c.want || b[2].Doomed != c.want {
			t.Errorf("%s: doomed = %v, %v, %v", name, b[0].Doomed, b[1].Doomed, b[2].Doomed)
		}
	}
}

func TestHaltResumesOnlyIfOffloadingLiesBehindIt(t *testing.T) {
	for behind, want := range map[ir.Instr]bool{kernel: true, call("unseen"): false} {
		g := edges{{}, {}}.graph()
		g.Blocks[0].Exit, g.Blocks[1].Instrs = &ir.Halt{Resume: g.Blocks[1]}, []ir.Instr{behind}
		if got := describe().Graph(g).Blocks[0]; got.Resumes != want || got.Doomed == want {
			t.Errorf("before a %T: %+v", behind, got)
		}
	}
}

func TestRegisterIsSpentInTheLastBlockThatMentionsIt(t *testing.T) {
	// x = c ? 1 : 1
	g, r := edges{{1, 2}, {3}, {3}, {4}, {}}.graph(), local("")
	r.Local.Register = true
	g.Blocks[1].Instrs, g.Blocks[2].Instrs = []ir.Instr{store(r, one)}, []ir.Instr{store(r, one)}
	g.Blocks[3].Instrs = []ir.Instr{store(local("x"), load(r))}
	for i, b := range describe().Graph(g).Blocks {
		if slices.Equal(b.Spent, []*ir.Local{r.Local}) != (i == 3) {
			t.Errorf("block %d spends %v", i, b.Spent)
		}
	}
}
