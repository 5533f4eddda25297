package traffic

import (
	"fmt"
	"slices"
	"strings"

	"omplint/internal/coverage"
)

// Size gives the bytes of a copy: "80,000 bytes", "8 * n bytes" or "size not known".
func (c Copy) Size() string {
	switch {
	case c.Bytes > 0:
		return ByteCount(c.Bytes)
	case c.Formula != "":
		return c.Formula + " bytes"
	}
	return "size not known"
}

// Condition says when a copy is made. It is empty if that is each time.
func (c Copy) Condition() string {
	return [...]string{
		UnlessPresent: "unless it is present already",
		Sometimes:     "on some runs only",
		Unknown:       "unknown: crosses unless the caller has it on the device",
	}[c.When]
}

// Remark follows the copies, or stands in their place. It is empty if they say it all.
func (f Flow) Remark() string {
	switch none := len(f.Copies) == 0; {
	case f.Incomplete && none:
		return "unknown, since the kernel was not fully checked"
	case f.Incomplete:
		return "perhaps more, since the kernel was not fully checked"
	case f.SharesMemory && none:
		return "no copy, but pages of shared memory may move"
	case f.SharesMemory:
		return "pages of shared memory may move too"
	case none && f.Scalars:
		return "nothing but scalars, by value"
	case none:
		return "nothing"
	}
	switch bytes, ok := f.Total(); {
	case !ok || len(f.Copies) == 1:
		return ""
	case slices.ContainsFunc(f.Copies, func(c Copy) bool { return c.When != EachTime }):
		return "at most " + ByteCount(bytes) + " in all"
	default:
		return ByteCount(bytes) + " in all"
	}
}

// Headline sorts kernels into those that copy data, those that may, and those that do not:
// "1 kernel copies data, 1 may copy data, 3 copy no data".
func Headline(kernels []Kernel) string {
	var copying, doubtful, idle int
	for _, k := range kernels {
		switch copies := slices.Concat(k.ToDevice.Copies, k.ToHost.Copies); {
		case slices.ContainsFunc(copies, func(c Copy) bool { return c.When == EachTime }):
			copying++
		case len(copies) > 0 || !k.Checked() || k.ToDevice.SharesMemory:
			doubtful++
		default:
			idle++
		}
	}
	var parts []string
	say := func(n int, one, many string) {
		if n == 1 {
			many = one
		}
		if n > 0 && len(parts) == 0 {
			parts = append(parts, coverage.Plural(n, "kernel")+" "+many)
		} else if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", many))
		}
	}
	say(copying, "copies data", "copy data")
	say(doubtful, "may copy data", "may copy data")
	say(idle, "copies no data", "copy no data")
	return strings.Join(parts, ", ")
}
