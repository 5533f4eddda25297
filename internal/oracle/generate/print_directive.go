package generate

import (
	"fmt"
	"strings"
)

// A listing is an item as a clause names it.
type listing struct {
	item
	text string
}

// A dialect spells the directives of one programming model.
type dialect interface {
	// data gives the line of a statement that only moves data, without its condition.
	data(s *stmt, items []listing) string
	// kernel gives a compute construct's line before and after its condition.
	kernel(s *stmt, items []listing) (head, tail string)
	// resident gives the line that keeps a global on the device, with its initial value.
	resident(v variable) string
	// flags turn the model on in omplint.
	flags() []string
}

func (p *Program) dialect() dialect {
	if p.isTwin {
		return openACC{p}
	}
	return openMP{}
}

func dataDirectiveName(kind stmtKind) string {
	return map[stmtKind]string{region: "data", enter: "enter data", exit: "exit data", update: "update"}[kind]
}

type openMP struct{}

func (d openMP) data(s *stmt, items []listing) string {
	return "#pragma omp target " + dataDirectiveName(s.kind) + d.clauses(s, items)
}

func (d openMP) kernel(s *stmt, items []listing) (head, tail string) {
	construct, sum := "target", " map(tofrom: sum)"
	if s.teams {
		construct, sum = "target teams distribute parallel for", " reduction(+: sum)"
	}
	if s.op != check || s.losesSum {
		sum = ""
	}
	return "#pragma omp " + construct + d.clauses(s, items), sum
}

func (openMP) clauses(s *stmt, items []listing) string {
	var text strings.Builder
	for _, it := range items {
		switch {
		case s.kind == update:
			fmt.Fprintf(&text, " %s(%s)", it.kind, it.text)
		case it.always:
			fmt.Fprintf(&text, " map(always, %s: %s)", it.kind, it.text)
		default:
			fmt.Fprintf(&text, " map(%s: %s)", it.kind, it.text)
		}
	}
	return text.String()
}

func (openMP) resident(v variable) string { return fmt.Sprintf("#pragma omp declare target(%s)", v) }
func (openMP) flags() []string            { return nil }

// openACC prints a twin, whose items have no always, and whose exits delete all their items or none.
type openACC struct{ *Program }

func (d openACC) data(s *stmt, items []listing) string {
	line := "#pragma acc " + dataDirectiveName(s.kind) + d.clauses(s, items)
	switch {
	case s.ifPresent:
		return line + " if_present"
	case items[0].kind == remove:
		return line + " finalize"
	}
	return line
}

func (d openACC) kernel(s *stmt, items []listing) (head, tail string) {
	construct, sum := "serial", " copy(sum)"
	if s.teams {
		construct, sum = "parallel loop", " reduction(+: sum)"
	} else if d.suitsKernels(s) {
		construct, sum = "kernels", ""
	}
	if s.op != check || s.losesSum {
		sum = ""
	}
	return "#pragma acc " + construct + d.clauses(s, items), sum
}

// suitsKernels holds for half of the kernels that list a section of each array. Unlike serial, kernels
// copies the scalars that no clause names, and pointers are among them.
func (d openACC) suitsKernels(s *stmt) bool {
	for _, v := range s.operands() {
		if it := s.item(v); it == nil || it.bare || d.inMesh(v) {
			return false
		}
	}
	return !s.losesSum && s.salt%4 == 1
}

func (openACC) clauses(s *stmt, items []listing) string {
	names := map[mapType]string{to: "copyin", from: "copyout", tofrom: "copy", alloc: "create", release: "delete", remove: "delete", present: "present"}
	if s.kind == update {
		names = map[mapType]string{to: "device", from: "self"}
	}
	var text strings.Builder
	for _, it := range items {
		fmt.Fprintf(&text, " %s(%s)", names[it.kind], it.text)
	}
	return text.String()
}

func (openACC) resident(v variable) string { return fmt.Sprintf("#pragma acc declare copyin(%s)", v) }

// flags name GCC, which infers no section for a pointer, just as OpenMP does not.
func (openACC) flags() []string { return []string{"-fopenacc"} }
