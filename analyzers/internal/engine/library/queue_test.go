package library_test

import (
	"strings"
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
)

var gpu = []function{
	{"void *queue(int unordered = 0)", "queue(unordered)", "result = create(out_of_order: unordered)"},
	{"int send(void *, int *, int blocks = 0)", "send(q, p, blocks)", "submit(queue: q, reads: p[:4], blocks: blocks, fails: result != 0)"},
	{"void receive(void *, int *, void **)", "receive(q, p, done)", "submit(queue: q, writes: p[:4], new_event: *done)"},
	{"void after(void *, void *)", "after(q, e)", "submit(queue: q, after: e)"},
	{"template <class F> void spawn(void *, F)", "spawn(q, code)", "submit(queue: q, runs: code)"},
	{"void drain(void *)", "drain(q)", "wait(queue: q)"},
	{"void drainAll()", "drainAll()", "wait_all()"},
	{"void await(void **, int)", "await(events, n)", "wait(events: events[:n])"},
	{"void record(void *)", "record(q)", "begin_capture(q)"},
	{"void *graph(void *)", "graph(q)", "result = end_capture(q)"},
	{"void replay(void *, void *)", "replay(g, q)", "launch(g, queue: q)"},
}

const queues = "void *q = queue(), *r = queue(), *e[2];"

// inUse spells the buffers of the pending operations.
func inUse(s enginetest.Sight) string {
	var uses []string
	for _, op := range s.Pending().Operations {
		for _, u := range op.Uses {
			verb := " reads "
			if u.Write {
				verb = " writes "
			}
			uses = append(uses, op.Name+verb+u.Object.Name)
		}
	}
	return "[" + strings.Join(uses, ", ") + "]"
}

func TestAnOperationUsesItsBuffersUntilAWaitCoversIt(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"no wait":                {"send(q, a); receive(r, b, e); see();", "[send reads a, receive writes b]"},
		"its own queue":          {"send(q, a); send(r, b); drain(q); see();", "[send reads b]"},
		"all queues":             {"send(q, a); send(r, b); drainAll(); see();", "[]"},
		"a call that blocks":     {"send(q, a); send(q, b, 1); see();", "[]"},
		"a call that fails":      {"if (send(q, a)) see();", "[]"},
		"its event":              {"receive(q, a, e); receive(r, b, e + 1); await(e, 1); see(); await(e, 2); see();", "[receive writes b]; []"},
		"a later one's event":    {"send(q, a); receive(q, b, e); await(e, 1); see();", "[]"},
		"but only in order":      {"q = queue(1); send(q, a); receive(q, b, e); await(e, 1); see();", "[send reads a]"},
		"a queue that awaits it": {"receive(q, a, e); after(r, e[0]); drain(r); see();", "[]"},
		"code has its accesses":  {"spawn(q, [&] { a[0] = b[0]; }); see();", "[spawn reads b, spawn writes a]"},
		"a graph when launched":  {"record(q); send(q, a); void *g = graph(q); see(); replay(g, r); see(); drain(r); see();", "[]; [send reads a]; []"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := run(t, queues+c.body, gpu...).probe.Spell(inUse); got != c.want {
				t.Errorf("%s\nleaves %q, want %q", c.body, got, c.want)
			}
		})
	}
}

func TestTheHintNamesTheQueueOnlyIfThatIsSafeToRepeat(t *testing.T) {
	for call, want := range map[string]string{
		"send(r, a);":              "drain(r);",
		"send(0, a);":              "drain(0);",
		"send(queue(), a);":        "",
		"e[0] = q; send(e[0], a);": "",
	} {
		if got := run(t, queues+call+"see();", gpu...).probe.Sights[0].Pending().Operations[0].Wait; got != want {
			t.Errorf("%s is completed by %q, want %q", call, got, want)
		}
	}
}
