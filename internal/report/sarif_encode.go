package report

import (
	"encoding/json"
	"io"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

// encodeSARIF writes log without the empty lists and unset numbers that the library spells out,
// which would be more than half of it.
func encodeSARIF(w io.Writer, log *sarif.Report) error {
	verbose, err := json.Marshal(log)
	if err != nil {
		return err
	}
	var tree any
	if err := json.Unmarshal(verbose, &tree); err != nil {
		return err
	}
	dropDefaults(tree)
	markUnsuppressed(tree)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(tree)
}

func dropDefaults(node any) {
	switch node := node.(type) {
	case []any:
		for _, element := range node {
			dropDefaults(element)
		}
	case map[string]any:
		for key, value := range node {
			list, isList := value.([]any)
			// In SARIF an empty list says that nothing was found, but a missing one that nothing was looked for.
			required := key == "results" || key == "rules"
			if value == nil || value == -1.0 || isList && len(list) == 0 && !required {
				delete(node, key)
			}
			dropDefaults(value)
		}
	}
}

// markUnsuppressed gives every result a list of suppressions if one has it, as SARIF requires.
// The library cannot write an empty one.
func markUnsuppressed(log any) {
	run := log.(map[string]any)["runs"].([]any)[0].(map[string]any)
	results := run["results"].([]any)
	var unmarked []map[string]any
	for _, result := range results {
		if result := result.(map[string]any); result["suppressions"] == nil {
			unmarked = append(unmarked, result)
		}
	}
	if len(unmarked) < len(results) {
		for _, result := range unmarked {
			result["suppressions"] = []any{}
		}
	}
}
