package exec_test

import "testing"

func TestACalleeRunsInItsCallersState(t *testing.T) {
	examples{
		"each call has its own result": {"int twice(int n) { return 2 * n; }", "see(twice(1), twice(twice(2)));", "2 8"},
		"it writes the caller's data":  {"void set(int *p, int n) { *p = n; n = 0; }", "int a = 1, b = 2; set(&a, b); see(a, b);", "2 2"},
		"it builds a struct in place":  {"struct S { int a, b; }; S make() { return {1, 2}; }", "S s = make(); see(s.a, s.b);", "1 2"},
		"a model wins over a body":     {"void see(...) { throw 1; }", "see(1); see(2);", "1; 2"},
		"with no body it may write":    {"void unseen(int *);", "int a = 1, b = 2; unseen(&a); see(a, b);", "? 2"},
		"an exception skips the rest":  {"void fail() { throw 1; }", "try { fail(); see(1); } catch (...) { see(2); }", "2"},
		"and destroys on its way":      {"struct G { ~G() { see(1); } }; void fail() { G g; throw 1; }", "try { fail(); } catch (...) { see(2); }", "1; 2"},
	}.run(t)
}

func TestDispatchFindsTheFunctionThatRuns(t *testing.T) {
	const (
		functions = "int one() { return 1; } int two() { return 2; }"
		classes   = "struct A { virtual int id() { return 1; } }; struct B : A { int id() { return 2; } }; A *unseen();"
	)
	examples{
		"by a pointer's value":   {functions, "int (*f)() = one; see(f()); f = two; see(f());", "1; 2"},
		"by an object's class":   {classes, "A a; B b; A *p = &a, *q = &b; see(p->id(), q->id());", "1 2"},
		"or leaves it undecided": {classes, "A a; B b; see(unseen()->id());", "?"},
		"by the only overrider":  {"struct A { virtual int id() { return 1; } }; struct B : A {}; A *unseen();", "B b; see(unseen()->id());", "1"},
	}.run(t)
}

func TestDirectivesMayRedirectACall(t *testing.T) {
	p := load(t, "int base() { return 1; } int variant() { return 2; }", "see(base());")
	p.redirects = map[string]string{"base": "variant"}
	p.run(t, "2")
}
