package place

import (
	"slices"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// Records knows which of a program's records are wrappers.
type Records struct {
	// holders counts the members and the globals that hold each record by value, and locals the
	// variables that do.
	holders, locals map[ir.ID]int
	seen, wrappers  map[ir.ID]bool
	pointers        map[*ir.Record]bool
	all             []*ir.Record
}

// FindRecords looks at the types that some functions use.
func FindRecords(functions []*ir.Function, globals map[ir.ID]*ir.Global) *Records {
	r := &Records{holders: map[ir.ID]int{}, locals: map[ir.ID]int{}, seen: map[ir.ID]bool{}, wrappers: map[ir.ID]bool{}, pointers: map[*ir.Record]bool{}}
	for _, g := range globals {
		r.hold(g.Type, r.holders)
	}
	for _, f := range functions {
		for _, local := range f.Locals {
			if local.Name != "" {
				r.hold(local.Type, r.locals)
			}
		}
	}
	for _, record := range r.all {
		if r.holders[record.ID] > 1 || len(record.TemplateArgs) > 0 && r.locals[record.ID]+r.holders[record.ID] > 0 && isSmall(record) {
			r.markWrapper(record)
		}
	}
	return r
}

func (r *Records) hold(t *ir.Type, count map[ir.ID]int) {
	if record := t.Innermost().Record; record != nil {
		count[record.ID]++
	}
	for t.Elem != nil {
		t = t.Elem
	}
	if record := t.Record; record != nil && !r.seen[record.ID] && len(record.Fields) > 0 {
		r.seen[record.ID], r.all = true, append(r.all, record)
		for _, f := range record.Fields {
			r.hold(f.Type, r.holders)
		}
	}
}

// markWrapper also marks what the record holds, since each instance has its own.
func (r *Records) markWrapper(record *ir.Record) {
	if record == nil || r.wrappers[record.ID] {
		return
	}
	r.wrappers[record.ID] = true
	for _, f := range record.Fields {
		r.markWrapper(f.Type.Innermost().Record)
	}
}

// IsWrapper reports whether the instances of a record are told apart. Those of a closure and of a
// system header's class always are.
func (r *Records) IsWrapper(record *ir.Record) bool {
	return record.Invoke != nil || len(record.Fields) == 0 || r.wrappers[record.ID]
}

func isSmall(record *ir.Record) bool {
	const mostFields = 8
	return len(record.Fields) <= mostFields
}

// isPlain reports whether a record is a small value with no pointer, such as a point or a particle.
func (r *Records) isPlain(record *ir.Record) bool {
	const mostBytes = 256
	n := len(record.Fields)
	return n > 0 && (n == 1 || record.Fields[n-1].Offset+record.Fields[n-1].Type.Size <= mostBytes) && !r.HasPointers(record)
}

// HasPointers reports whether a member of a record may be or hold a pointer.
func (r *Records) HasPointers(record *ir.Record) bool {
	has, known := r.pointers[record]
	if !known {
		has = slices.ContainsFunc(record.Fields, func(f ir.Field) bool {
			if held := f.Type.Innermost().Record; held != nil && (len(held.Fields) > 0 || model.IsNumber(held)) {
				return r.HasPointers(held)
			}
			return f.Type.MayHoldPointers()
		})
		r.pointers[record] = has
	}
	return has
}

// NamesParts reports whether the members of a record have places that do not depend on the object's.
func (r *Records) NamesParts(record *ir.Record) bool {
	return !r.isPlain(record) && !r.IsWrapper(record)
}
