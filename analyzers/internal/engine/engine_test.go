package engine_test

import (
	"testing"

	"omplint/internal/wanttest"
)

const testdata = "../../../testdata/"

func TestMain(m *testing.M) { wanttest.Main(m) }

// TestCases runs whole programs, each with one fault and, under -DFIXED, without it.
func TestCases(t *testing.T) { wanttest.Cases(t, testdata+"cases") }

// TestIdioms runs correct code of the kinds that invite false alarms.
func TestIdioms(t *testing.T) { wanttest.Dir(t, testdata+"idioms") }

// TestFindings runs fixtures that state each finding on its line.
func TestFindings(t *testing.T) { wanttest.Dir(t, testdata+"engine") }
