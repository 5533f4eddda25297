package openmp_test

import "testing"

func TestWhatIsNotMappedHasAnEffectToo(t *testing.T) {
	const declarations = `struct S { int size, data[2]; };
		<<declare target>> int resident[2]; <<end declare target>>`
	const onDevice = "int *d = a;" + present + "<<target data use_device_ptr(d)>>"
	examples{
		"firstprivate":              {"S s = {}; <<target firstprivate(a, n, s)>> see(a[0], n, s.size);", "a: value, n: value, s: value"},
		"a firstprivate pointer":    {"<<target firstprivate(p)>> see(p);", "p: host-address"},
		"a firstprivate reference":  {"int (&r)[8] = a; <<target firstprivate(r)>> see(r[0]);", "r: value"},
		"private":                   {"<<target private(a, n, p)>> a[0] = n = 0;", "a: private, n: private, p: private"},
		"unused":                    {"<<target firstprivate(a)>> {}", "a: value"},
		"for the threads only":      {"<<target parallel for firstprivate(n) lastprivate(n)>> for (int i = 0; i < 2; i++) n++;", "n: allocate to from remove"},
		"defaultmap(firstprivate)":  {"<<target defaultmap(firstprivate)>> see(a[0], n);", "a: value, n: value"},
		"is_device_ptr":             {onDevice + "<<target is_device_ptr(d)>> d[0] = 1;", "d: device-address"},
		"a device pointer":          {onDevice + "<<target>> d[0] = 1;", "d: device-address"},
		"has_device_addr":           {present + "<<target has_device_addr(a)>> a[0] = 1;", "a: device-address"},
		"a null pointer":            {"p = 0; <<target>> see(p);", "p: value"},
		"a declare target variable": {"<<target>> resident[0] = 1;", "resident: resident"},
		"on the host":               {"<<target if(0) map(p[:8])>> a[0] = p[0] + n;", "a: host, n: value, p[:8]: host"},
	}.check(t, declarations, (*outcome).effects)
}

func TestALambdaBringsItsCaptures(t *testing.T) {
	const declarations = `struct S { int x;
		void byReference() { auto f = [this] { x = 1; }; <<target>> f(); }
		void byCopy() { auto f = [*this] { see(x); }; <<target>> f(); } };`
	examples{
		"by reference":      {"auto f = [&] { a[0] = 1; }; <<target>> f();", "[a]: allocate to from remove, f: value"},
		"by copy":           {"auto f = [=] { see(a[0], n, p); }; <<target>> f();", "[a]: value, [n]: value, [p]: translate-if-mapped, f: value"},
		"beside the region": {"auto f = [&] { n = 2; }; <<target>> { f(); see(n); }", "[n]: allocate to from remove, f: value, n: value"},
		"a mapped lambda":   {"auto f = [=] { see(n); }; <<target map(to: f)>> f();", "[n]: value, f: allocate to remove"},
		"of a lambda":       {"auto f = [=] { see(n); }; auto g = [=] { f(); }; <<target>> g();", "[f]: value, [n]: value, g: value"},
		"this":              {"S s = {}; s.byReference();", "[this]: allocate to from remove, f: value"},
		"*this":             {"S s = {}; s.byCopy();", "[*this]: value, f: value"},
	}.check(t, declarations, (*outcome).effects)
}

func TestUnifiedMemoryIsShared(t *testing.T) {
	examples{
		"a section":       {"<<target map(to: p[:8])>> p[0] = 1;", "p[:8]: shared"},
		"with no clause":  {"<<target>> a[0] = p[0] + n;", "a: shared, n: value, p: shared"},
		"an update":       {"<<target update from(a)>>", "a: shared"},
		"use_device_ptr":  {"<<target data use_device_ptr(p)>> {}", "p: shared"},
		"captures":        {"auto f = [p, &a] { a[0] = p[0]; }; <<target>> f();", "[a]: shared, [p]: shared, f: value"},
		"but not a value": {"<<target firstprivate(a, p)>> a[0] = p[0];", "a: value, p: value"},
	}.check(t, "<<requires unified_shared_memory>>", (*outcome).effects)
}
