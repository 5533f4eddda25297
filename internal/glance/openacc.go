package glance

import (
	"bytes"
	"regexp"
	"strings"

	"omplint/internal/source"
)

// The patterns for what stands before and after the letters "acc".
var (
	beforePragma   = regexp.MustCompile(`(?:#\s*pragma[\s\\]+|(?i:pragma)\w*\s*\([\s\\]*(?:\w+\s*\(\s*)?"?\s*)$`)
	beforeArgument = regexp.MustCompile(`\(\s*"?$`)
	afterWord      = regexp.MustCompile(`^[\s\\]`)
	afterDirective = regexp.MustCompile(`^\s+(?:(?:parallel|kernels|serial|host_data|routine|(?:enter|exit)\s+data|__VA_ARGS__)\b|(?:data|update|declare)\s+\w+\s*\()`)
	// acc_init, acc_free and a few more are left out: they are as often the names of an accumulator's functions.
	afterRoutine = regexp.MustCompile(`^_(?:(?:p|present_or_)?(?:copyin|create)|copyout|delete|update_(?:device|self)|attach|detach|(?:un)?map_data|` +
		`deviceptr|hostptr|is_present|malloc|memcpy_(?:to_|from_)?device|memcpy_d2d|wait|async_(?:wait|test)|[gs]et_(?:cuda|hip)_stream)` +
		`(?:_all|_any|_device|_finalize|_async)*\s*\(`)
)

// HasOpenACC reports whether a text has a directive of OpenACC, in any spelling, or calls a routine for
// its data or its queues. It is asked of every file, so the patterns see only what is near an "acc".
func HasOpenACC(text []byte) bool {
	const word, reach = "acc", 64
	for at := 0; ; at += len(word) {
		offset := bytes.Index(text[at:], []byte(word))
		if offset < 0 {
			return false
		}
		at += offset
		end := at + len(word)
		if end == len(text) || text[end] != '_' && isWordByte(text[end]) || at > 0 && isWordByte(text[at-1]) {
			continue
		}
		before, after := source.PlainSpaces(string(text[max(0, at-reach):at])), source.PlainSpaces(string(text[end:min(len(text), end+reach)]))
		isMeant := afterRoutine.MatchString(after) || afterWord.MatchString(after) && beforePragma.MatchString(before) ||
			afterDirective.MatchString(after) && beforeArgument.MatchString(before)
		if isMeant && !endsInComment(text[:at]) {
			return true
		}
	}
}

// IsOpenACCRoutine reports whether a function is one of OpenACC's routines for data or queues.
func IsOpenACCRoutine(name string) bool {
	rest, ok := strings.CutPrefix(name, "acc")
	return ok && afterRoutine.MatchString(rest+"(")
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

// endsInComment reports whether the last line of text is commented out by a "//" or "/*" at its start.
func endsInComment(text []byte) bool {
	line := bytes.TrimSpace(text[bytes.LastIndexAny(text, "\r\n")+1:])
	return bytes.HasPrefix(line, []byte("//")) || bytes.HasPrefix(line, []byte("/*")) && !bytes.Contains(line, []byte("*/"))
}
