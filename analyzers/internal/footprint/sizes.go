package footprint

import (
	"slices"
	"strings"

	"omplint/internal/event"
	"omplint/internal/ir"
)

func isTeamAllocator(written string) bool { return strings.Contains(written, "omp_pteam_mem_alloc") }

// declared describes a local. Its size is 0 if it is not constant, or if the local fits registers.
func declared(begin *ir.Begin) event.Private {
	local := begin.Local
	v := event.Private{Name: local.Name, Span: local.Span}
	if begin.Size != nil {
		v.Bytes = constant(begin.Size)
	} else if !local.Type.IsScalar() && !isClosure(local.Type) {
		v.Bytes = max(local.Type.Size, 0)
	}
	if isTeamAllocator(local.Allocator) {
		v.Why = event.TeamAllocator
	}
	return v
}

func isClosure(t *ir.Type) bool { return t.Record != nil && t.Record.Invoke != nil }

// A privateCopy is what a data-sharing clause makes of one list item.
type privateCopy struct {
	event.Private
	item         *ir.Item
	usesOriginal bool
}

func privatised(d *ir.Directive) []privateCopy {
	var copies []privateCopy
	for _, clause := range d.Clauses {
		if !slices.Contains([]ir.ClauseKind{ir.Private, ir.Firstprivate, ir.Lastprivate, ir.Reduction}, clause.Kind) {
			continue
		}
		// The runtime passes a firstprivate aggregate to the kernel in global memory.
		if clause.Kind == ir.Firstprivate && d.Has(ir.Target) && !d.Has(ir.Teams) && !d.Has(ir.Parallel) {
			continue
		}
		for _, item := range clause.Items {
			if slices.ContainsFunc(copies, func(p privateCopy) bool { return p.Name == item.Text }) {
				continue // both firstprivate and lastprivate
			}
			v := event.Private{Name: item.Text, Span: item.Span, Bytes: itemBytes(item), Why: copyReason(d, item)}
			copies = append(copies, privateCopy{v, item, clause.Kind != ir.Private})
		}
	}
	return copies
}

func copyReason(d *ir.Directive, item *ir.Item) event.TeamReason {
	for _, clause := range d.Clauses {
		if clause.Kind == ir.Allocate && isTeamAllocator(clause.Allocator) &&
			slices.ContainsFunc(clause.Items, func(placed *ir.Item) bool { return placed.Text == item.Text }) {
			return event.TeamAllocator
		}
	}
	// On a combined directive the innermost construct makes the copy that the code uses.
	if d.Has(ir.Teams) && !d.Has(ir.Parallel) && !d.Has(ir.Loop) && !d.Has(ir.Simd) {
		return event.PrivateToTeams
	}
	return event.ThreadPrivate
}

func itemBytes(item *ir.Item) int64 {
	if item.Type == nil || item.Type.IsScalar() && len(item.Dims) == 0 {
		return 0
	}
	bytes := max(item.Type.Size, 0)
	for _, dim := range item.Dims {
		bytes *= constant(dim.Length)
	}
	return bytes
}

// constant returns the value of a product of positive constants, or 0.
func constant(e ir.Expr) int64 {
	switch e := e.(type) {
	case *ir.Const:
		return max(e.Value, 0)
	case *ir.Binary:
		if e.Op == ir.Mul {
			return constant(e.X) * constant(e.Y)
		}
	}
	return 0
}
