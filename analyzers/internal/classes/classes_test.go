package classes_test

import (
	"testing"

	"omplint/analyzers/internal/classes"
	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/openmp"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

const library = `
extern "C" void *omp_target_alloc(unsigned long, int);
struct Grid { int n; double *mapped, *address, *device, *given, *sometimes, *label; };
double *make(int n) { return new double[n]; }
void init(Grid *g, int n, double *given, bool offload) {
  double *mapped = g->mapped = make(n);
#pragma omp target enter data map(alloc: mapped[:n])
#pragma omp target data use_device_ptr(mapped)
  g->address = mapped;
  g->device = (double *)omp_target_alloc(8 * n, 0);
  g->given = given;
  g->label = make(n);
  g->sometimes = make(n);
  if (offload) {
#pragma omp target enter data map(alloc: g->sometimes[:n])
  }
}
void step(Grid *g) {
  double *mapped = g->mapped, *device = g->device, *given = g->given, *sometimes = g->sometimes;
#pragma omp target is_device_ptr(device)
  *mapped = *device + *given + *sometimes;
}
double get(Grid *g) {
#pragma omp target update from(g->mapped[:g->n])
  return *g->mapped + *g->label;
}
double peek(Grid *g) { return *g->mapped; }
double label(Grid *g) { return *g->label; }
`

// take returns the census of a text, with the seed of each pointer in the record that a function's first parameter leads to.
func take(t *testing.T, text, function string) (census *classes.Census, seeds map[string]*classes.Seed, isEntry func(string) bool) {
	t.Helper()
	m, _ := enginetest.Load(t, enginetest.Source{Text: text, Traits: openmp.Traits})
	census, seeds = classes.Take(t.Context(), m.Program, m.Flow), map[string]*classes.Seed{}
	record := enginetest.Function(m, function).Params[0].Type.Elem.Record
	for _, field := range record.Fields {
		if field.Type.IsPointer() {
			seeds[field.Name] = census.SeedOf(census.Places().Member(nil, record, field))
		}
	}
	return census, seeds, func(name string) bool { return census.IsEntry(enginetest.Function(m, name)) }
}

func TestSeedsSayWhereStorageIs(t *testing.T) {
	_, seeds, _ := take(t, library, "step")
	for member, want := range map[string]classes.Presence{
		"mapped": classes.AlwaysMapped, "address": classes.DeviceAddress, "device": classes.DeviceMemory,
		"given": classes.Undecided, "sometimes": classes.Undecided,
	} {
		if got := seeds[member]; got == nil || got.Presence != want {
			t.Errorf("%s: got %+v, want the presence %d", member, got, want)
		}
	}
	if seeds["label"] != nil {
		t.Errorf("storage that no device uses has the seed %+v", seeds["label"])
	}
	if got := seeds["address"].Sibling; got != -8 {
		t.Errorf("the host's pointer is %d bytes from the device's", got)
	}
	if !seeds["mapped"].IsApartFrom(seeds["sometimes"]) {
		t.Error("two calls of one allocator give one class")
	}
}

func TestAGetterIsAnEntryIfOthersFetch(t *testing.T) {
	_, seeds, isEntry := take(t, library, "step")
	if mapped := seeds["mapped"]; mapped.FetchFirst == nil || mapped.SendAfter != nil {
		t.Errorf("got %+v", mapped)
	}
	if !isEntry("peek") || isEntry("label") {
		t.Errorf("peek is an entry: %v; label is one: %v", isEntry("peek"), isEntry("label"))
	}
	_, seeds, isEntry = take(t, library+"void fetch(Grid *g) {\n#pragma omp target update from(g->mapped[:g->n])\n}\n", "step")
	if seeds["mapped"].FetchFirst != nil || isEntry("peek") {
		t.Error("a function that only fetches does not leave the job to the user")
	}
}

func TestMembersAreNamedByTypeExceptInAWrapper(t *testing.T) {
	census, _, _ := take(t, `
struct Buffer { double *data; };
struct Field { Buffer density, energy; double *plain; };
void step(Field *f) {
  double *density = f->density.data, *energy = f->energy.data, *plain = f->plain;
#pragma omp target
  *density = *energy + *plain;
}`, "step")
	names := map[string]bool{}
	for _, p := range census.Places().All {
		if p.Kind == place.Pointee {
			names[p.String()] = true
		}
	}
	if len(names) != 3 || !names["Field::density.data"] || !names["Field::energy.data"] || !names["Field::plain"] {
		t.Errorf("got %v", names)
	}
}
