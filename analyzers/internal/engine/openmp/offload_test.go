package openmp_test

import "testing"

const present = "<<target enter data map(to: a)>>"

func TestAMapTypeSaysWhichWayToCopy(t *testing.T) {
	examples{
		"none is tofrom":         {"<<target map(a)>> {}", "a: allocate to from remove"},
		"to":                     {"<<target map(to: a)>> {}", "a: allocate to remove"},
		"from":                   {"<<target data map(from: a)>> {}", "a: allocate from remove"},
		"alloc":                  {"<<target map(alloc: a)>> {}", "a: allocate remove"},
		"what is present counts": {present + "<<target map(a)>> {}", "a: count"},
		"always copies":          {present + "<<target map(always, tofrom: a)>> {}", "a: to from"},
		"enter data":             {present, "a: allocate to"},
		"exit data":              {present + "<<target exit data map(from: a)>>", "a: from remove"},
		"release":                {present + present + "<<target exit data map(release: a)>>", "a: count"},
		"delete":                 {present + present + "<<target exit data map(delete: a)>>", "a: remove"},
		"update":                 {present + "<<target update from(a) to(b)>>", "a: from, b: nothing"},
		"a false if clause":      {"<<target map(a) if(n == 0)>> {}", "a: host"},
		"an if of another leaf":  {"<<target parallel map(to: a) if(parallel: n == 0)>> {}", "a: allocate to remove"},
	}.check(t, "", (*outcome).effects)
}

func TestAVariableWithNoClauseIsPassedByItsType(t *testing.T) {
	examples{
		"a scalar by value":        {"<<target>> see(n);", "n: value"},
		"an array tofrom":          {"<<target>> a[0] = 1;", "a: allocate to from remove"},
		"a constant array only to": {"const int c[2] = {argc, 2}; <<target>> see(c[0]);", "c: allocate to remove"},
		"a pointer is translated":  {"<<target enter data map(to: b)>> <<target>> p[0] = 1;", "p: translate"},
		"if it can be":             {"<<target>> see(p);", "p: nothing"},
		"a reduction tofrom":       {"<<target teams reduction(+: n)>> n += 1;", "n: allocate to from remove"},
		"defaultmap":               {"<<target defaultmap(tofrom: scalar) defaultmap(to: aggregate)>> n = a[0];", "a: allocate to remove, n: allocate to from remove"},
	}.check(t, "", (*outcome).effects)
}

func TestAListItemBecomesAnEntry(t *testing.T) {
	examples{
		"an array":              {present + "see(a);", "device 0 [0,32) x1"},
		"a section":             {"<<target enter data map(to: p[2:3])>> see(b, &p);", "device 0 [8,20) x1"},
		"the rest of an array":  {"<<target enter data map(to: a[6:])>> see(a);", "device 0 [24,32) x1"},
		"no elements":           {"<<target enter data map(to: p[:0])>> see(b);", "absent"},
		"some rows":             {"int m[4][8]; <<target enter data map(to: m[1:2][:])>> see(m);", "device 0 [32,96) x1"},
		"a member":              {"S s; <<target enter data map(to: s.data)>> see(&s);", "device 0 [8,16) x1"},
		"on a device":           {"<<target enter data map(to: a) device(n + 1)>> see(a);", "device 2 [0,32) x1"},
		"for as long as needed": {"<<target data map(a)>> { see(a);" + present + "see(a); } see(a);", "device 0 [0,32) x1; device 0 [0,32) x2; device 0 [0,32) x1"},
	}.check(t, "struct S { long size; int *data; };", (*outcome).tables)
}

func TestAMapperMapsWhatAStructPointsTo(t *testing.T) {
	const declarations = "struct S { long size; int *data; }; struct Outer { S inner; }; <<declare mapper(S s) map(s, s.data[:s.size])>>"
	examples{
		"its own":    {"S s = {3, a}; <<target data map(s)>> see(a); see(a);", "device 0 [0,12) x1; absent"},
		"a member's": {"Outer o = {{2, a}}; <<target data map(o)>> see(a);", "device 0 [0,8) x1"},
	}.check(t, declarations, (*outcome).tables)
}

func TestARegionWorksOnTheCopyThatItsClausesGiveIt(t *testing.T) {
	examples{
		"a scalar stays the host's": {"<<target>> { see(n); n = 2; } see(n);", "1; 1"},
		"even on the host":          {"<<target if(0)>> n = 2; see(n);", "1"},
		"unless it is mapped":       {"<<target map(n)>> n += 1; see(n);", "2"},
		"and copied back":           {"<<target map(to: n)>> n += 1; see(n);", "1"},
		"private has no value":      {"<<parallel private(n)>> { see(n); n = 2; } see(n);", "?; 1"},
		"firstprivate has":          {"<<parallel firstprivate(n)>> { see(n); n = 2; } see(n);", "1; 1"},
		"a task copies a local":     {"<<task>> n = 2; <<taskwait>> see(n);", "1"},
		"unless it is shared":       {"<<task shared(n)>> n = 2; <<taskwait>> see(n);", "2"},
		"all threads add":           {"<<parallel>> { <<atomic>> n += 1; } see(n);", "?"},
		"and reduce":                {"<<parallel reduction(+: n)>> n += 1; see(n);", "?"},
	}.check(t, "", (*outcome).Numbers)
}

func TestUseDevicePtrGivesTheDevicesAddressInsideItsRegionOnly(t *testing.T) {
	o := run(t, "", "<<target data map(b)>> { <<target data use_device_ptr(p)>> see(p); see(p); }")
	inside, _ := o.Sights[0].Resolve(o.Sights[0].Args[0])
	outside, _ := o.Sights[1].Resolve(o.Sights[1].Args[0])
	if outside.Name != "b" || outside.IsCopy() || inside.Original != outside {
		t.Errorf("p leads to %+v and then to %+v, want the device's copy of b and then b", inside, outside)
	}
}
