package library_test

import (
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
)

func TestAModelGivesACallItsValues(t *testing.T) {
	for name, c := range map[string]struct {
		function
		body, want string
	}{
		"arithmetic":            {function{"int f(int, int)", "f(x, y)", "result = max(x, y) * 10 + min(x, y)"}, "see(f(1, 2), f(2, 1));", "21 21"},
		"a result not set":      {function{"int f(int *)", "f(p)", ""}, "see(f(a), a[0]);", "? 1"},
		"places":                {function{"struct S { int x, y; }; void f(int *, S *)", "f(p, s)", "*p = s->y; s->x = p[2]"}, "S s = {0, 9}; f(a, &s); see(a[0], s.x);", "9 3"},
		"a sum counts bytes":    {function{"int *f(int *)", "f(p)", "result = p + 8"}, "see(*f(a));", "3"},
		"sizes":                 {function{"int f(int *)", "f(p)", "result = block_size(p) / pointee_size(p)"}, "see(f(a + 1));", "3"},
		"known":                 {function{"int f(int)", "f(x)", "result = known(x) ? x : -1"}, "see(f(7), f(argc));", "7 -1"},
		"pure":                  {function{"int f(int)", "f(x)", "result = pure(x)"}, "see(f(1) == f(1), f(1) == f(2));", "1 ?"},
		"between":               {function{"int f()", "f()", "result = between(0, 3)"}, "if (f() > 3) see(1); if (f() > 2) see(2);", "2"},
		"a condition":           {function{"void f(int *, int)", "f(p, c)", "if c { *p = 0 } else { *p = 9 }"}, "f(a, 1); f(b, 0); see(a[0], b[0]);", "0 9"},
		"is followed both ways": {function{"void f(int *, int)", "f(p, c)", "if c { *p = 0 }"}, "f(a, argc); if (argc) see(a[0]); if (!argc) see(a[0]);", "0; 1"},
		"write":                 {function{"void f(int *, int)", "f(p, n)", "write(p[:n])"}, "f(a, 2); see(a[1], a[2]);", "? 3"},
		"write zeros":           {function{"void f(int *)", "f(p)", "write(bytes(p, 8), zero: true)"}, "f(a); see(a[1], a[2]);", "0 3"},
		"copy":                  {function{"void f(int *, int *)", "f(to, from)", "copy(to, from, 8)"}, "f(a, b + 1); see(a[0], a[1], a[2]);", "6 7 3"},
		"scan":                  {function{"void f(const char *, ...)", "f(format, ...)", "scan(format)"}, `f("%d", a + 1); see(a[0], a[1], a[2]);`, "1 ? 3"},
		"halt":                  {function{"void f(int)", "f(c)", "if c { halt() }"}, "f(0); see(1); f(1); see(2);", "1"},
		"invoke a function":     {function{"void g(int n) { see(n); } void f(void (*)(int))", "f(code)", "invoke(code, args: [7])"}, "f(g);", "7"},
		"invoke a closure":      {function{"template <class F> void f(F)", "f(code)", "invoke(code)"}, "f([&] { a[0] = 9; }); see(a[0]);", "9"},
		"move to a new block":   {function{"int *f(int *, int)", "f(p, n)", "result = allocate(n, replaces: p)"}, "int *p = f(0, 4); *p = 9; see(*f(p, 8));", "9"},
		"allocate zeros":        {function{"int *f()", "f()", "result = allocate(8, zeroed: true)"}, "see(f()[1]);", "0"},
		"the default device":    {function{"int f(int)", "f(d)", "result = default_device(); default_device() = d"}, "f(2); see(f(3));", "2"},
		"the host's one thread": {function{"int f()", "f()", "result = thread_number() + on_device()"}, "see(f());", "0"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := run(t, c.body, c.function).probe.Numbers(); got != c.want {
				t.Errorf("%s\nsees %q, want %q", c.body, got, c.want)
			}
		})
	}
}

func TestAllocateAndFreeBeginAndEndABlockOfSomeMemory(t *testing.T) {
	for options, want := range map[string]struct {
		class event.StorageClass
		kind  memory.Kind
		known bool
	}{
		"memory: heap":    {event.Heap, memory.Pageable, true},
		"memory: pinned":  {event.Heap, memory.Pinned, true},
		"memory: managed": {event.Heap, memory.Managed, true},
		"memory: device":  {event.DeviceHeap, memory.DeviceOnly, true},
		"memory: foreign": {event.Heap, memory.Pageable, false},
		"memory: device, device: initial_device()": {event.Heap, memory.Pageable, true},
	} {
		t.Run(options, func(t *testing.T) {
			sights := run(t, "void *p; get(&p, 64); see(p); put(p); see();",
				function{"void get(void **, long)", "get(out, size)", "*out = allocate(size, " + options + ")"},
				function{"void put(void *)", "put(p)", "free(p)"},
			).probe.Sights
			s := sights[0]
			o, _ := s.Resolve(s.Args[0])
			if o.Class != want.class || o.Kind != want.kind || s.IsKnown(o) != want.known || s.Content(o).Size.Const != 64 {
				t.Errorf("got {%v %v %v} of %v bytes, want %v of 64", o.Class, o.Kind, s.IsKnown(o), s.Content(o).Size, want)
			}
			if sights[1].Content(o) != nil {
				t.Error("the block outlives its free")
			}
		})
	}
}

func TestABufferMustLieInTheSpaceThatItsModelNames(t *testing.T) {
	for space, want := range map[string][]string{"host": {"WrongSpace 4"}, "device": {"WrongSpace 3"}, "any": nil} {
		t.Run(space, func(t *testing.T) {
			p := run(t, "\nuse(a);\nuse(onDevice());",
				function{"int *onDevice()", "onDevice()", "result = allocate(16, memory: device)"},
				function{"void use(int *)", "use(p)", "read(p[:4], space: " + space + ")"},
			)
			enginetest.WantFaults(t, p.Machine, want...)
		})
	}
}

func TestAssociatedStorageIsPresentOnItsDeviceUntilItIsDisassociated(t *testing.T) {
	p := run(t, "see(has(a, 0)); tie(a); see(has(a + 1, 0), has(a + 2, 0), has(a, 1)); untie(a); see(has(a, 0));",
		function{"int has(int *, int)", "has(p, device)", "result = is_present(p, device)"},
		function{"void tie(int *)", "tie(p)", "block = allocate(8, memory: device); associate(p, block, 8, 0)"},
		function{"void untie(int *)", "untie(p)", "disassociate(p, 0)"},
	)
	if got, want := p.probe.Numbers(), "0; 1 0 0; 0"; got != want {
		t.Errorf("saw %q, want %q", got, want)
	}
}
