package openmp_test

import "testing"

const deferred = "<<target map(a) nowait depend(out: a)>> a[0] = 1;"

func TestWhichTasksAreDeferred(t *testing.T) {
	examples{
		"not a plain target":      {"<<target map(a)>> a[0] = 1; see();", "[]"},
		"one with nowait":         {deferred + "see();", "[target]"},
		"a transfer with nowait":  {present + "<<target update from(a) nowait>> see();", "[target update]"},
		"a task":                  {"<<task shared(a)>> a[0] = 1; see();", "[task]"},
		"not one with if(0)":      {"<<task shared(a) if(0)>> a[0] = 1; see();", "[]"},
		"not a final one's child": {"<<task shared(a) final(1) if(0)>> { <<task shared(a)>> a[0] = 1; } see();", "[]"},
	}.check(t, "", (*outcome).pending)
}

func TestWhatCompletesATask(t *testing.T) {
	examples{
		"taskwait":                       {deferred + "<<taskwait>> see();", "[]"},
		"but not a grandchild":           {"<<task shared(a)>> {" + deferred + "} <<taskwait>> see();", "[target]"},
		"a taskgroup, with descendants":  {"<<taskgroup>> { <<task shared(a)>> {" + deferred + "} } see();", "[]"},
		"but not what came before it":    {deferred + "<<taskgroup>> {} see();", "[target]"},
		"a barrier":                      {"<<parallel>> { <<masked>> {" + deferred + "} see(); <<barrier>> see(); }", "[target]; []"},
		"the end of single":              {"<<parallel>> { <<single>> {" + deferred + "} see(); }", "[]"},
		"or with nowait of parallel":     {"<<parallel>> { <<single nowait>> {" + deferred + "} see(); } see();", "[target]; []"},
		"a construct that depends on it": {deferred + "<<target update from(a) depend(in: a)>> see();", "[]"},
		"but not on other storage":       {deferred + "<<taskwait depend(inout: b)>> see();", "[target]"},
		"nor a reader on a reader":       {"<<task shared(a) depend(in: a)>> a[0] = 1; <<taskwait depend(in: a)>> see();", "[task]"},
		"a depend object that names it":  {"omp_depend_t d; <<depobj(d) depend(in: a)>>" + deferred + "<<taskwait depend(depobj: d)>> see();", "[]"},
		"but not one that names another": {"omp_depend_t d; <<depobj(d) depend(in: b)>>" + deferred + "<<taskwait depend(depobj: d)>> see();", "[target]"},
	}.check(t, "typedef void *omp_depend_t;", (*outcome).pending)
}
