package model

import (
	"regexp"
	"strings"
)

var conversion = regexp.MustCompile(`%([-+ #0-9.*$'hljztLq]*)([^-+ #0-9.*$'hljztLq])`)

// StringArguments returns which of the arguments after a printf format it prints as strings.
func StringArguments(format string) []int {
	var found []int
	next := 0
	for _, m := range conversion.FindAllStringSubmatch(format, -1) {
		flags, verb := m[1], m[2]
		if strings.Contains(flags, "$") {
			return nil // numbered arguments are rare, and to miss a read is safe
		}
		next += strings.Count(flags, "*")
		if verb == "%" || verb == "m" {
			continue
		}
		if verb == "s" {
			found = append(found, next)
		}
		next++
	}
	return found
}
