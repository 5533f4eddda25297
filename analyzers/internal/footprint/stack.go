package footprint

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// peak returns the most storage, the team's aside, that a thread has alive at one point of g.
func (s *sharing) peak(g *ir.Graph, parallel bool) event.PrivateSet {
	var most event.PrivateSet
	consider := func(alive []*ir.Begin, deeper event.PrivateSet) {
		all := slices.Clone(deeper)
		for _, begin := range alive {
			all = append(all, declared(begin))
		}
		if all.Bytes() > most.Bytes() {
			most = all
		}
	}
	// Scopes nest, so every way into a block brings the same variables.
	aliveAt := map[*ir.Block][]*ir.Begin{}
	for _, b := range reachable(g) {
		alive := slices.Clone(aliveAt[b])
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ir.Begin:
				if declared(instr).Bytes > 0 && !s.isTeams(cell{local: instr.Local}) {
					alive = append(alive, instr)
					consider(alive, nil)
				}
			case *ir.End:
				alive = slices.DeleteFunc(alive, func(begin *ir.Begin) bool { return begin.Local == instr.Local })
			case *ir.Call:
				var deeper event.PrivateSet
				for _, v := range s.callee(instr, parallel).thread {
					deeper = append(deeper, through(instr, v))
				}
				consider(alive, deeper)
			case *ir.Directive:
				consider(alive, s.regionPeak(instr, parallel))
			}
		}
		for _, next := range successors(b) {
			if _, ok := aliveAt[next]; !ok {
				aliveAt[next] = alive
			}
		}
	}
	return most
}

func (s *sharing) regionPeak(d *ir.Directive, parallel bool) event.PrivateSet {
	if d.Body == nil {
		return nil
	}
	all := s.peak(d.Body, parallel || d.Has(ir.Parallel))
	for _, p := range privatised(d) {
		if p.Bytes > 0 && !s.isTeams(cell{copy: p.item}) {
			all = append(all, p.Private)
		}
	}
	return all
}

// reachable returns the blocks that device code can run, each after one of its predecessors.
func reachable(g *ir.Graph) []*ir.Block {
	if len(g.Blocks) == 0 {
		return nil
	}
	order := []*ir.Block{g.Blocks[0]}
	seen := map[*ir.Block]bool{g.Blocks[0]: true}
	for i := 0; i < len(order); i++ {
		for _, next := range successors(order[i]) {
			if !seen[next] {
				seen[next] = true
				order = append(order, next)
			}
		}
	}
	return order
}

func successors(b *ir.Block) []*ir.Block {
	switch exit := b.Exit.(type) {
	case *ir.Jump:
		return []*ir.Block{exit.To}
	case *ir.Halt:
		if exit.Resume != nil {
			return []*ir.Block{exit.Resume}
		}
	case *ir.Branch:
		taken, decided := onDevice(exit.Cond)
		switch {
		case !decided:
			return []*ir.Block{exit.Then, exit.Else}
		case taken:
			return []*ir.Block{exit.Then}
		}
		return []*ir.Block{exit.Else}
	}
	return nil
}

// onDevice evaluates a condition that the device compiler decides.
func onDevice(cond ir.Expr) (value, decided bool) {
	switch cond := cond.(type) {
	case *ir.Const:
		return cond.Value != 0, true
	case *ir.InContext:
		return cond.Context == ir.OnDevice, cond.Context == ir.OnDevice || cond.Context == ir.OnHost
	}
	return false, false
}
