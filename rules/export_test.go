package rules

import (
	"reflect"
	"testing"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// OpenACCFindings words every kind of fault, for each of its reasons and grounds, at a directive of OpenACC's.
func OpenACCFindings(t *testing.T, directive *ir.Directive) (findings []finding.Finding) {
	t.Helper()
	directive.Model, directive.Span, directive.NameSpan = ir.OpenACC, line(1), line(1)
	clause := directive.Clauses[0]
	clause.Items = []*ir.Item{{Text: "x[0:n]", Span: line(1)}}
	known := []any{directive, event.Site{Directive: directive, Clause: clause, Item: clause.Items[0], Name: "x[0:n]"}, event.Operation{Directive: directive, Span: line(1), Unmaps: true}}
	unit := &ir.Unit{Path: "/none.c", Functions: []*ir.Function{{Callee: &ir.Callee{}, Body: &ir.Graph{Blocks: []*ir.Block{{Instrs: []ir.Instr{directive}}}}}}}
	for field := range reflect.TypeFor[event.Log]().Fields() {
		if field.Type.Kind() != reflect.Slice || field.Type.Elem().Kind() != reflect.Struct {
			continue
		}
		if _, isFault := field.Type.Elem().FieldByName("Fault"); !isFault {
			continue
		}
		for _, e := range everyReason(field.Type.Elem()) {
			for _, value := range known {
				for _, part := range e.Fields() {
					if part.Type() == reflect.TypeFor[event.Transfer]() {
						part = part.FieldByName("Site")
					}
					if part.Type() == reflect.TypeOf(value) {
						part.Set(reflect.ValueOf(value))
					}
				}
			}
			var log event.Log
			list := reflect.ValueOf(&log).Elem().FieldByIndex(field.Index)
			list.Set(reflect.Append(list, e))
			findings = append(findings, wordIn(t, &log, unit, "")...)
		}
	}
	return findings
}

// everyReason adds to variations the reasons and the grounds that a directive can give.
func everyReason(kind reflect.Type) []reflect.Value {
	all := variations(kind)
	bare := all[0]
	add := func(e any) {
		if reflect.TypeOf(e) == kind {
			all = append(all, reflect.New(kind).Elem())
			all[len(all)-1].Set(reflect.ValueOf(e))
		}
	}
	fault := bare.FieldByName("Fault").Interface().(event.Fault)
	faults := []event.Fault{fault}
	for ground := range event.AllocatedShorter + 1 {
		fault.Basis = &event.Basis{Ground: ground, Evidence: []event.Step{event.Cite(event.MappedElsewhere, line(3), "x")}}
		faults = append(faults, fault)
	}
	for _, f := range faults {
		for read := range event.HostStale + 1 {
			add(event.BadRead{Fault: f, Kind: read})
		}
		add(event.Absence{Fault: f})
		add(event.MappedDeath{Fault: f})
		add(event.Overrun{Fault: f})
		if f.Basis != nil {
			add(event.UnmappedAccess{Fault: f})
		}
	}
	for cause := range event.Undeclared + 1 {
		for read := range event.HostStale + 1 {
			add(event.BadRead{Fault: faults[0], Kind: read, Cause: cause})
		}
	}
	for reason := range event.OverwrittenByUpdate + 1 {
		add(event.UnmappedAccess{Fault: faults[0], Reason: reason})
	}
	for why := range event.KeptPointerLost + 1 {
		add(event.KeptReference{Fault: faults[0], Why: why})
	}
	for why := range event.RoundedGrid + 1 {
		add(event.StrayAccess{Fault: faults[0], Why: why})
	}
	for why := range event.SentAgain + 1 {
		for _, region := range []ir.MapType{ir.MapOmitted, ir.MapTo} {
			add(event.NeedlessTransfer{Fault: faults[0], Why: why, Size: event.TransferSize{IsUnbounded: true}, Region: region, Loop: &event.TransferLoop{}, Member: event.UsedMember{Name: "x.m"}})
		}
	}
	add(event.WrongSpace{Fault: faults[0], Misuse: event.CalledByKernel})
	return all
}
