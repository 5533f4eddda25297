package flow_test

import (
	"testing"

	"omplint/internal/ir"
)

func TestWhatMayKeepStorageMappedBetweenKernels(t *testing.T) {
	for name, c := range map[string]struct {
		instr ir.Instr
		want  bool
	}{
		"another kernel":           {kernel, false},
		"a function in sight":      {call("helper"), false},
		"a system function":        {systemCall("library"), false},
		"malloc":                   {systemCall("malloc", integer), false},
		"a data construct":         {enterData, true},
		"an association":           {systemCall("omp_target_associate_ptr", pointer, pointer, integer, integer, integer), true},
		"a function with no body":  {call("unseen"), true},
		"a call through a pointer": {&ir.Call{}, true},
	} {
		if got := describe(function("main", c.instr, kernel), function("helper")).KeepsMappings(); got != c.want {
			t.Errorf("%s: keeps = %v", name, got)
		}
	}
	if !describe(function("solve", kernel)).KeepsMappings() {
		t.Error("the callers of a library may keep anything mapped")
	}
}
