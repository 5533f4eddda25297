package rules

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"omplint/analyzers"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/model"
	"omplint/internal/pass"
)

func line(n int32) ir.Span { return ir.Span{File: "/none.c", Line: n, Col: 1, EndLine: n, EndCol: 2} }

func siteAt(n int32) event.Site {
	return event.Site{Directive: &ir.Directive{}, Clause: &ir.Clause{Kind: ir.Map}, Item: &ir.Item{Text: "x[0:n]", Span: line(n)}, Name: "x[0:n]"}
}

func faultAt(n int32, certain bool) event.Fault {
	return event.Fault{At: line(n), Certain: certain, Storage: event.Storage{Name: "x"}}
}

// word runs the rules on a log in place of the engine's.
func word(t *testing.T, log *event.Log, built, named string) []finding.Finding {
	t.Helper()
	return wordIn(t, log, &ir.Unit{Path: "/none.c", Build: ir.Build{Toolchain: built}}, named)
}

func wordIn(t *testing.T, log *event.Log, unit *ir.Unit, named string) []finding.Finding {
	t.Helper()
	driver := pass.NewDriver(t.Context(), &ir.Program{Units: []*ir.Unit{unit}})
	driver.Supply(analyzers.Execution, log)
	result, err := check(driver, Settings{Toolchain: named})
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

// brief gives each finding as "rule level line", with the related lines after a "+".
func brief(findings []finding.Finding) string {
	var all []string
	for _, f := range findings {
		text := fmt.Sprintf("%s %s %d", f.Rule, f.Level, f.Span.Line)
		for _, related := range f.Related {
			text += fmt.Sprintf("+%d", related.Span.Line)
		}
		all = append(all, text)
	}
	return strings.Join(all, ", ")
}

func TestLevelsAndMerging(t *testing.T) {
	stale := func(at int32, certain bool) event.BadRead {
		return event.BadRead{Fault: faultAt(at, certain), Kind: event.HostStale, Cause: event.WrongMapType, Site: siteAt(1)}
	}
	missed := func(write, at int32) event.BadRead {
		return event.BadRead{Fault: faultAt(at, true), Kind: event.DeviceStale, Write: line(write)}
	}
	scratch := stale(5, true)
	scratch.Circumstances = event.DeviceReadItsWrite | event.HostHasValues
	death := []event.MappedDeath{{Fault: faultAt(9, true), Site: siteAt(1)}}
	kept := func(why event.Kept) []event.KeptReference {
		return []event.KeptReference{{Fault: faultAt(9, true), Site: siteAt(1), Why: why}}
	}
	pending := func(hazard model.Hazard) []event.PendingDeath {
		return []event.PendingDeath{{Fault: faultAt(9, true), Automatic: true, Operation: event.Operation{Span: line(2), Hazard: hazard}}}
	}
	link := event.Log{LinkOffsets: []event.LinkOffset{{Fault: faultAt(1, true), Site: siteAt(1)}}}
	concurrent := event.Log{ConcurrentMaps: []event.ConcurrentMap{{Fault: faultAt(2, true), Earlier: siteAt(1), Later: siteAt(2)}}}
	member := event.Log{Unmapped: []event.UnmappedAccess{{Fault: faultAt(2, true), Reason: event.ImplicitMember}}}
	late := func(phase event.Phase, api string) event.Log {
		return event.Log{LateOffloads: []event.LateOffload{{Fault: faultAt(2, true), Phase: phase, API: api}}}
	}
	for _, test := range []struct {
		log                event.Log
		built, named, want string
	}{
		{log: event.Log{BadReads: []event.BadRead{stale(5, false)}}, want: "stale-host-read warning 1+5"},
		{log: event.Log{BadReads: []event.BadRead{stale(5, false), stale(6, true)}}, want: "stale-host-read error 1+6+5"},
		{log: event.Log{BadReads: []event.BadRead{scratch}}, want: "stale-host-read note 1+5"},
		{log: event.Log{BadReads: []event.BadRead{missed(1, 2), missed(1, 3), missed(4, 5)}}, want: "stale-device-read error 2+1+3, stale-device-read error 5+4"},
		{log: event.Log{KeptReferences: kept(event.KeptToEnd)}, want: "missing-exit-data note 1+9"},
		{log: event.Log{KeptReferences: kept(event.KeptToEnd), MappedDeaths: death}, want: "free-while-mapped warning 9+1"},
		{log: event.Log{KeptReferences: kept(event.KeptOnSomePaths), MappedDeaths: death}, want: "missing-exit-data warning 1+9"},
		{log: event.Log{PendingDeaths: pending(model.Certain), MappedDeaths: death}, want: "async-local-escape error 2+9"},
		{log: event.Log{PendingDeaths: pending(model.Likely)}, want: "async-local-escape warning 2+9"},
		{log: event.Log{PendingDeaths: pending(model.Unportable)}, want: "async-local-escape note 2+9"},
		{log: event.Log{
			Overruns:      []event.Overrun{{Fault: faultAt(1, true), Site: siteAt(1)}},
			StrayAccesses: []event.StrayAccess{{Fault: faultAt(3, true), Site: siteAt(1)}},
		}, want: "section-out-of-bounds error 1"},
		{log: link, want: "link-offset-section warning 1"},
		{log: link, built: "gcc-14", want: "link-offset-section error 1"},
		{log: link, built: "gcc-14", named: "gcc-15"},
		{log: link, built: "clang"},
		{log: concurrent, want: "concurrent-map note 2+1"},
		{log: concurrent, named: "clang-13", want: "concurrent-map warning 2+1"},
		{log: member, built: "gcc-14", want: "unmapped-pointer note 2"},
		{log: member, built: "clang-19", want: "unmapped-pointer warning 2"},
		{log: late(event.StaticDestructor, ""), want: "offload-at-exit note 2"},
		{log: late(event.StaticDestructor, "CUDA"), want: "offload-at-exit warning 2"},
		{log: late(event.ELFDestructor, ""), want: "offload-at-exit warning 2"},
	} {
		if got := brief(word(t, &test.log, test.built, test.named)); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

// Every kind of fault, with nothing known but its place and one field, must give one whole finding.
func TestBareEventsAreWorded(t *testing.T) {
	gap := regexp.MustCompile(`''|%!|[{}]|  |^ | $|\(\)\)|: \)|^$`)
	for field := range reflect.TypeFor[event.Log]().Fields() {
		if field.Type.Kind() != reflect.Slice || field.Type.Elem().Kind() != reflect.Struct {
			continue
		}
		kind := field.Type.Elem()
		if _, isFault := kind.FieldByName("Fault"); !isFault {
			continue
		}
		for _, e := range variations(kind) {
			var log event.Log
			list := reflect.ValueOf(&log).Elem().FieldByIndex(field.Index)
			list.Set(reflect.Append(list, e))
			findings := word(t, &log, "", "")
			if len(findings) != 1 || findings[0].Span != line(1) || !findings[0].Steps[len(findings[0].Steps)-1].Faulty {
				t.Fatalf("%s %+v: got %+v", kind, e, findings)
			}
			texts := []string{findings[0].Message, findings[0].Help}
			for _, step := range findings[0].Steps {
				texts = append(texts, step.Message)
			}
			for _, text := range texts {
				if gap.MatchString(text) {
					t.Errorf("%s %+v: %q", kind, e, text)
				}
			}
		}
	}
}

// variations returns events of a kind, each with one flag set or one enumeration at 1 or 2. It leaves
// out the flags that excuse an event, for which TestGuessesAtIntent is.
func variations(kind reflect.Type) []reflect.Value {
	bare := func() reflect.Value {
		fault := event.Fault{At: line(1)}
		for step := range event.NextPass + 1 {
			fault.Trace = append(fault.Trace, event.Step{Kind: step, Span: line(2)})
		}
		e := reflect.New(kind).Elem()
		// What the engine never leaves out is filled in.
		kernel := &ir.Directive{Name: "target", NameSpan: line(3)}
		for _, least := range []any{
			event.KernelRace{Kernel: kernel, Parallel: kernel, Innermost: kernel, Between: event.Threads, Write: event.RacingAccess{Span: line(1)}},
			event.NeedlessTransfer{Transfer: event.Transfer{Site: siteAt(1)}, Size: event.TransferSize{IsUnbounded: true}, Loop: &event.TransferLoop{}, Member: event.UsedMember{Name: "x.m"}},
		} {
			if reflect.TypeOf(least) == kind {
				e.Set(reflect.ValueOf(least))
			}
		}
		e.FieldByName("Fault").Set(reflect.ValueOf(fault))
		return e
	}
	all := []reflect.Value{bare()}
	for i := range kind.NumField() {
		if e := bare(); e.Field(i).Kind() == reflect.Bool && kind.Field(i).Name != "PresentAtOtherTimes" && kind.Field(i).Name != "IsUnusedByDevice" {
			e.Field(i).SetBool(true)
			all = append(all, e)
		}
		for value := uint64(1); value <= 2 && kind.Field(i).Type.Kind() == reflect.Uint8; value++ {
			e := bare()
			e.Field(i).SetUint(value)
			all = append(all, e)
		}
	}
	return all
}

func TestElements(t *testing.T) {
	for r, want := range map[event.Range]string{
		{First: "0", End: "64"}:    "elements 0 to 63",
		{First: "0", End: "n"}:     "elements 0 to n - 1",
		{First: "1", End: "n + 1"}: "elements 1 to n",
		{First: "0", End: "n - 1"}: "elements 0 to n - 2",
		{First: "0", End: "n + 3"}: "elements 0 to n + 2",
		{First: "n", End: "n + 1"}: "element n",
		{First: "-1", End: "0"}:    "element -1",
		{}:                         "",
	} {
		if got := elements(r); got != want {
			t.Errorf("%v: got %q, want %q", r, got, want)
		}
	}
}

func TestDeviceReadOutsideAKernelIsACall(t *testing.T) {
	for want, kernel := range map[string]*ir.Directive{"the call reads": nil, "the kernel reads": {Span: line(2)}} {
		for _, kind := range []event.BadReadKind{event.DeviceStale, event.DeviceUninitialized} {
			log := &event.Log{BadReads: []event.BadRead{{Fault: faultAt(3, true), Kind: kind, Kernel: kernel}}}
			if findings := word(t, log, "", ""); len(findings) != 1 || !strings.HasPrefix(findings[0].Message, want) {
				t.Errorf("want %q, got %+v", want, findings)
			}
		}
	}
}

func TestAbsenceAgreesWithItsBasis(t *testing.T) {
	for want, basis := range map[string]*event.Basis{"is not mapped": nil, "is no longer mapped": {Ground: event.AlwaysMapped}} {
		absence := event.Absence{Fault: faultAt(3, true), Site: siteAt(3)}
		absence.Basis = basis
		if findings := word(t, &event.Log{Absences: []event.Absence{absence}}, "", ""); len(findings) != 1 || !strings.Contains(findings[0].Message, want) {
			t.Errorf("want %q, got %+v", want, findings)
		}
	}
}
