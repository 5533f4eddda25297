package sym

import "testing"

func TestLengthIsLargeOnlyOnThePathsThatUsedIt(t *testing.T) {
	w := newWorld(0)
	n, few := w.symbols[0], w.Int(4)
	var before Facts
	used := before.AssumeLength(n.Times(8))

	if before.Below(few, n) {
		t.Error("n is large on a path that has not used it as a length")
	}
	if !used.Below(few, n) || !used.Assume(w.NewBool(0)).Below(few, n) {
		t.Error("the length n is not large")
	}
	if !before.Common(used).Below(few, n) || !used.Common(before).Below(few, n) {
		t.Error("n is no longer a length once the paths have joined")
	}
}

func TestDifferenceThatIsALengthPutsItsEndsFarApart(t *testing.T) {
	w := newWorld(0)
	n, m := w.symbols[0], w.symbols[1]
	up, down := Facts{}.AssumeLength(n.Sub(m)), Facts{}.AssumeLength(m.Sub(n))

	if !up.Below(m.Plus(4), n) || up.Below(n, m) || !down.Below(n.Plus(4), m) {
		t.Error("a path does not order n and m by its own length")
	}
	if both := up.Common(down); both.Below(m, n) && both.Below(n, m) {
		t.Error("the joined path has each below the other")
	}
}
