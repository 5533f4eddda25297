package compat

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"
)

// extends OLD NEW PATH... requires that the JSON file NEW has each property of OLD, with a value of
// the same type. At a PATH, such as .runs.results.ruleId, it must have each of OLD's values too.
func extends(ts *testscript.TestScript, _ bool, args []string) {
	old, today := properties(ts, args[0]), properties(ts, args[1])
	for _, path := range slices.Sorted(maps.Keys(old)) {
		for _, value := range old[path] {
			if !slices.ContainsFunc(today[path], func(v any) bool { return reflect.TypeOf(v) == reflect.TypeOf(value) }) {
				ts.Fatalf("%s has no %T at %s", args[1], value, path)
			}
		}
	}
	for _, path := range args[2:] {
		if len(old[path]) == 0 {
			ts.Fatalf("%s has nothing at %s", args[0], path)
		}
		for _, value := range old[path] {
			i := slices.Index(today[path], value)
			if i < 0 {
				ts.Fatalf("%s lacks %v at %s", args[1], value, path)
			}
			today[path] = slices.Delete(today[path], i, i+1)
		}
	}
}

// properties lists a file's values by their paths. An array shares its path with its elements.
func properties(ts *testscript.TestScript, file string) map[string][]any {
	values := map[string][]any{}
	var visit func(path string, value any)
	visit = func(path string, value any) {
		values[path] = append(values[path], value)
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				visit(path+"."+key, member)
			}
		case []any:
			for _, element := range value {
				visit(path, element)
			}
		}
	}
	var root any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(file)), &root))
	visit("", root)
	return values
}
