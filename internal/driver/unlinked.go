package driver

import (
	"cmp"
	"fmt"
	"slices"

	"omplint/internal/config"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// noticeUnlinked points out the calls of a function that offloads which were not followed, though its
// file is in the run: the build's files do not link the two, or several files define the function.
func (r *run) noticeUnlinked() {
	definers := map[ir.ID][]*job{}
	for _, j := range parsedOf(r.jobs) {
		if j.unit.Symbols.HasMain {
			continue // it is another program
		}
		for _, f := range j.unit.Offloading {
			definers[f.ID] = append(definers[f.ID], j)
		}
	}
	resolved := r.resolvedCalls(definers)
	type missed struct{ fold, definer string }
	byDefiner := map[missed][]unlinkedCall{}
	for _, j := range r.analysed() {
		for _, callee := range j.unit.Calls {
			id := callee.ID
			i := slices.IndexFunc(definers[id], func(k *job) bool { return k.flagSet == j.flagSet })
			if i >= 0 && !resolved[call{j.name, id}] && (j.role > companion || r.request.Changed) {
				key := missed{r.foldOf(ir.Span{File: j.name}), definers[id][i].name}
				byDefiner[key] = append(byDefiner[key], unlinkedCall{j, callee.Name})
			}
		}
	}
	for key, calls := range byDefiner {
		first := slices.MinFunc(calls, func(a, b unlinkedCall) int {
			return cmp.Or(cmp.Compare(a.caller.name, b.caller.name), cmp.Compare(a.callee, b.callee))
		})
		callers, remedy := "this file", "name just its files"
		if slices.ContainsFunc(calls, func(c unlinkedCall) bool { return c.caller.name != first.caller.name }) {
			callers += " and others that call it"
		}
		if first.caller.listed {
			remedy = "link them in the build"
		}
		r.notice(finding.Warning, ir.Span{File: first.caller.name},
			fmt.Sprintf("calls of '%s' were not followed, so faults may be missed: %s defines it and offloads, but was not linked with %s",
				first.callee, r.shown(key.definer), callers),
			fmt.Sprintf("if they are one program, %s, or exclude other definitions in %s", remedy, config.FileName))
	}
}

type unlinkedCall struct {
	caller *job
	callee string
}

type call struct {
	file   string
	callee ir.ID
}

// resolvedCalls returns the calls of some functions that any program of the calling file has a definition for.
func (r *run) resolvedCalls(of map[ir.ID][]*job) map[call]bool {
	resolved := map[call]bool{}
	for _, p := range r.programs {
		defined := map[ir.ID]bool{}
		for _, j := range p.members {
			for _, d := range j.unit.Symbols.Defines {
				if of[d.ID] != nil {
					defined[d.ID] = true
				}
			}
		}
		for _, j := range p.members {
			for _, id := range j.unit.Symbols.Needs {
				if defined[id] {
					resolved[call{j.name, id}] = true
				}
			}
		}
	}
	return resolved
}
