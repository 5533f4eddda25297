package library_test

import (
	"strings"
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/exec"
	"omplint/analyzers/internal/engine/library"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// function is a function of a made-up API: how a header declares it, and its model.
type function struct{ declaration, signature, does string }

// program is the library under test, which leaves the calls of see to a probe.
type program struct {
	*library.Library
	probe enginetest.Probe
	ends  []*machine.State
}

func (p *program) Call(s *machine.State, call *machine.Call, f *model.Function) []*machine.State {
	if call.Callee.Name == "see" {
		return p.probe.Call(s, call, f)
	}
	return p.Library.Call(s, call, f)
}

// noDirectives is the programming model of a program that only calls libraries.
type noDirectives struct{ exec.Directives }

func (noDirectives) Redirect(*machine.State, *machine.Call) []*ir.Callee { return nil }

// run executes a main that may use an API, and the arrays a and b.
func run(t *testing.T, body string, api ...function) *program {
	t.Helper()
	declarations, models := []string{}, "[api.gpu]\nwait-hint = \"drain({});\"\n"
	for _, f := range api {
		declarations, models = append(declarations, f.declaration+";"), models+enginetest.Model(f.signature, f.does)
	}
	text := enginetest.Program(strings.Join(declarations, " "), "int a[4] = {1, 2, 3, 4}, b[4] = {5, 6, 7, 8};"+body)
	m, s := enginetest.Load(t, enginetest.Source{Text: text, Models: models})
	x := exec.New(m, exec.NewProgress(exec.Limits{Depth: 8, Cancelled: func() bool { return false }}))
	p := &program{Library: library.NewProgram(m.Program).Library(x)}
	x.Directives, x.Library = noDirectives{}, p
	p.ends = x.Enter(s, m.Program.Main, &machine.Call{})
	return p
}

func TestACallIsATransferIfItQueuesABufferOrCopiesBetweenDevices(t *testing.T) {
	for name, c := range map[string]struct {
		action model.Action
		want   bool
	}{
		"a queued read":      {model.Submit{Reads: []model.Buffer{{}}}, true},
		"a queued write":     {model.Submit{Writes: []model.Buffer{{}}}, true},
		"a queued marker":    {model.Submit{}, false},
		"a copy to a device": {model.Copy{ToDevice: model.Number{}}, true},
		"a copy on the host": {model.Copy{}, false},
		"a checked buffer":   {model.Fit{}, true},
		"a wait":             {model.Wait{All: true}, false},
	} {
		got, ok := library.Describe(&ir.Callee{Name: "f"}, nil, enginetest.Line(1), &model.Function{Effects: []model.Effect{{Action: c.action}}})
		if want := (event.Offload{Kind: event.LibraryCopy, Span: enginetest.Line(1), Name: "f"}); ok != c.want || ok && got != want {
			t.Errorf("%s: got %+v, %v; want %v", name, got, ok, c.want)
		}
	}
}

func TestATransferIsCheckedOnlyIfItsBufferIsKnown(t *testing.T) {
	send := function{"void send(int *), unseen(int *)", "send(p)", "submit(reads: p[:4])"}
	got := run(t, "unseen(b); send(a); send(b);", send).Journal.Coverage.Offloads()
	if len(got) != 2 || !got[0].Checked() || got[1].Gap.Reason != event.NoBody {
		t.Errorf("got %+v, want the first to be checked and the second to blame unseen", got)
	}
}

func TestARuntimeThatEndsAtExitOutlastsOnlyTheStaticsThatWereBuiltAfterItStarted(t *testing.T) {
	p := run(t, "")
	s, release := p.ends[0], &model.Function{API: &model.API{Title: "GPU", EndsAtExit: true}}
	call := func(line int32) {
		p.Call(s, &machine.Call{Callee: &ir.Callee{Name: "release"}, Result: enginetest.Void, Span: enginetest.Line(line)}, release)
	}
	early, late := p.Heap.NewObject(event.Storage{Class: event.Static}), p.Heap.NewObject(event.Storage{Class: event.Static})
	p.Constructed(early)
	call(1)
	p.Constructed(late)

	p.Exit = &machine.Exit{Phase: event.StaticDestructor, Object: late}
	call(2)
	p.Exit = &machine.Exit{Phase: event.StaticDestructor, Object: early}
	call(3)
	enginetest.WantFaults(t, p.Machine, "LateOffload 3")
}
