//go:build e2e

package mutate

import (
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"omplint/internal/oracle/device"
)

func openDevice(t *testing.T) *device.Device {
	t.Helper()
	dev, err := device.Open(t.Context(), "clang-22", "")
	if err != nil {
		t.Fatal(err)
	}
	return dev
}

var mistakeComment = regexp.MustCompile(`mistake\("([\w-]+)"\).*// shows: (.*)`)

// Each program is right unless its argument names one of its mistakes, whose comment says what must show.
func TestMockShowsEachMistake(t *testing.T) {
	o, err := newObserver(openDevice(t), Conditions{CPUSeconds: 5})
	if err != nil {
		t.Fatal(err)
	}
	defer o.close()
	programs, _ := filepath.Glob("testdata/cuda/*.cu")
	if len(programs) == 0 {
		t.Fatal("no programs")
	}
	for _, program := range programs {
		subject, err := NewSubject([]string{program})
		if err != nil {
			t.Fatal(err)
		}
		seen, err := o.observeUnchanged(t.Context(), subject)
		if err != nil || !reference(seen.Runs).usable() {
			t.Errorf("%s without a mistake: %s, %v", program, seen.trouble(), err)
			continue
		}
		for _, mistake := range mistakeComment.FindAllStringSubmatch(subject.files[0].text, -1) {
			subject.Args = mistake[1:2]
			var symptoms []string
			for order := range device.MockOrders {
				run, err := o.run(t.Context(), subject, order)
				if err != nil {
					t.Fatal(err)
				}
				if !succeeded(run) {
					symptoms = append(symptoms, run.symptom())
				}
			}
			if len(symptoms) == 0 || !strings.Contains(symptoms[0], mistake[2]) {
				t.Errorf("%s %s shows %q, want %q", program, mistake[1], symptoms, mistake[2])
			}
		}
	}
}

func TestCollectTellsWrongCUDAMutantsFromRightOnes(t *testing.T) {
	subject, err := NewSubject([]string{"testdata/twice.cu"})
	if err != nil {
		t.Fatal(err)
	}
	c, err := Collect(t.Context(), openDevice(t), []*Subject{subject}, Sample{Seed: 1, Want: 100, PerProgram: 16}, Conditions{CPUSeconds: 5}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	right, wrong := map[Operator]bool{}, map[Operator]bool{}
	for _, m := range c.Right {
		right[m.Operator] = true
	}
	for _, m := range c.Wrong {
		wrong[m.Operator] = m.Symptom != ""
	}
	// The download waits anyway, and main still holds a block that it does not free.
	if len(right) != 3 || !right[DoubleAllocation] || !right[DropWait] || !right[DropFree] || len(wrong) != 13 || !wrong[LoosenGuard] {
		t.Errorf("right are %v, wrong are %v, unusable %v", c.Right, c.Wrong, c.Unusable)
	}
}
