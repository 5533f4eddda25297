package link

// Partition returns, as indices into summaries, one program for each unit that defines main, with
// the units that its unresolved names lead to, and then the libraries that the other units form.
// Every unit is in at least one program, and no program defines a name twice. The programs do not
// depend on the order of units that have different paths.
//
// A spare joins a program only to define what no other unit does. Its index follows those of summaries.
func (t *Table) Partition(summaries []*Summary, spares ...*Summary) [][]int {
	symbols := newIndex(t.objectsOf(summaries, 0))
	symbols.spares = newIndex(t.objectsOf(spares, len(summaries)))
	var programs [][]int
	placed := map[*object]bool{}
	finish := func(g *group) {
		var members []int
		for _, o := range g.members {
			placed[o] = true
			members = append(members, o.number)
		}
		programs = append(programs, members)
	}
	for _, o := range symbols.objects {
		if o.HasMain {
			finish(newGroup(symbols, o))
		}
	}
	hasMain := len(programs) > 0
	for _, o := range symbols.objects {
		if !placed[o] {
			g := newGroup(symbols, o)
			// Beside a main, what is left over is no library.
			if g.addClients(placed); !hasMain {
				g.completeLibrary(placed)
			}
			finish(g)
		}
	}
	return programs
}
