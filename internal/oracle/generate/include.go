package generate

import (
	"slices"
	"strings"
)

// includesFor lists only the headers that the text needs, since they are most of what omplint parses.
func (l Language) includesFor(text string) []string {
	prefix, headers := "", map[string][]string{
		"stdarg.h": {"va_list"}, "stdatomic.h": {"atomic_int"}, "stdio.h": {"vfprintf"}, "stdlib.h": {"strtoul"},
		"string.h": {"strcmp", "strncmp"},
	}
	if l == CPP {
		prefix, headers = "std::", map[string][]string{
			"algorithm": {"for_each", "sort", "max"}, "atomic": {"atomic"}, "cctype": {"toupper"}, "chrono": {"chrono"},
			"cstdarg": {"va_list"}, "cstddef": {"size_t"}, "cstdio": {"vfprintf"}, "cstdlib": {"strtoul"},
			"cstring": {"strcmp", "strncmp"}, "deque": {"deque"}, "functional": {"function", "invoke"}, "iterator": {"next", "prev"},
			"list": {"list"}, "map": {"map"}, "memory": {"unique_ptr", "allocator"}, "mutex": {"call_once"},
			"numeric": {"iota"}, "optional": {"optional"}, "string": {"string"}, "thread": {"thread"},
			"utility": {"move", "swap", "exchange"}, "vector": {"vector"},
		}
	}
	var lines []string
	for header, names := range headers {
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, prefix+name) }) {
			lines = append(lines, "#include <"+header+">")
		}
	}
	slices.Sort(lines)
	return lines
}
