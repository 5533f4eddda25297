package model

import (
	"maps"
	"slices"
	"testing"
)

// NamesIn returns the names that one built-in file has models for.
func NamesIn(t *testing.T, file string) []string {
	t.Helper()
	data, err := builtinFiles.ReadFile("data/" + file + ".toml")
	if err != nil {
		t.Fatal(err)
	}
	set := &Set{entries: map[string][]*entry{}, qualified: map[string][]string{}, apis: map[string]*API{}}
	if file == "vendor-blas" {
		set.apis = maps.Clone(Standard().apis) // it adds to APIs that other files declare
	}
	set.read(readDocument(data))
	return slices.Sorted(maps.Keys(set.entries))
}
