// Package frontendtest lets the tests of a package share one frontend, since starting a worker costs
// more than a small parse.
package frontendtest

import (
	"sync"
	"testing"

	"omplint/frontend"
)

var shared = sync.OnceValues(func() (*frontend.Frontend, error) { return frontend.Open(frontend.Options{NoToolkit: true}) })

// Main is the whole of TestMain for a package that calls Shared.
func Main(m *testing.M) {
	frontend.ServeWorker()
	m.Run()
	if f, err := shared(); err == nil {
		f.Close()
	}
}

// Shared returns the frontend, which has no cache, and uses no toolkit of CUDA or HIP that a command does not name.
func Shared(t testing.TB) *frontend.Frontend {
	t.Helper()
	f, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return f
}
