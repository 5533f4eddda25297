package depend

import (
	"bytes"
	"crypto/sha256"
	"regexp"

	"omplint/frontend/internal/align"
)

// content is what matters of a file's text. Clang does not report what __has_include looked for.
type content struct {
	hash [sha256.Size]byte
	// tested holds the headers that __has_include asks about, and opaque says that a macro names one.
	tested []align.Include
	opaque bool
}

var (
	// Libraries wrap the test in a macro with a name like FMT_HAS_INCLUDE.
	testNames      = [][]byte{[]byte("has_include"), []byte("HAS_INCLUDE")}
	wrapperPattern = regexp.MustCompile(`^\s*#\s*define\s+\w*(?i:has_include)`)
	// testPattern matches what follows such a name: a header's name, or the start of a macro's.
	testPattern = regexp.MustCompile(`^(?i:_next)?[\s\\]*\([\s\\]*(?:<([^>\n]+)>|"([^"\n]+)"|\w)`)
)

func examine(path string, text []byte) *content {
	const nearby = 512 // bytes
	c := &content{hash: sha256.Sum256(text)}
	for _, name := range testNames {
		for end := 0; ; {
			skipped := bytes.Index(text[end:], name)
			if skipped < 0 {
				break
			}
			end += skipped + len(name)
			before := text[max(0, end-nearby):end]
			switch match := testPattern.FindSubmatch(text[end:min(len(text), end+nearby)]); {
			case match == nil: // as in "#ifdef __has_include"
			case match[1] != nil || match[2] != nil:
				c.tested = append(c.tested, align.Include{From: path, Name: string(match[1]) + string(match[2]), Quoted: match[2] != nil})
			case !wrapperPattern.Match(before[bytes.LastIndexByte(before, '\n')+1:]):
				c.opaque = true
			}
		}
	}
	return c
}
