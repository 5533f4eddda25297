package driver

import (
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
		for id := range j.unit.Offloading {
			definers[id] = append(definers[id], j)
		}
	}
	resolved := r.resolvedCalls(definers)
	for _, j := range r.analysed() {
		if j.role == companion && !r.request.Changed {
			continue
		}
		byDefiner := map[string][]string{}
		for id, name := range j.unit.Calls {
			i := slices.IndexFunc(definers[id], func(k *job) bool { return k.flagSet == j.flagSet })
			if i >= 0 && !resolved[call{j.name, id}] {
				byDefiner[definers[id][i].name] = append(byDefiner[definers[id][i].name], name)
			}
		}
		for definer, names := range byDefiner {
			message := fmt.Sprintf("calls of '%s' were not followed, so faults may be missed: %s defines it and offloads, but was not linked with this file",
				slices.Min(names), r.shown(definer))
			remedy := "if they are one program, name just its files, or exclude other definitions in " + config.FileName
			if j.listed {
				remedy = "if they are one program, link them in the build, or exclude other definitions in " + config.FileName
			}
			r.notice(finding.Warning, ir.Span{File: j.name}, message, remedy)
		}
	}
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
