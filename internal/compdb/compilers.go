package compdb

import "sync"

// compilerRecord is what is known of a compiler without running it.
type compilerRecord struct {
	toolchain string
	flags     []string
}

// compilers finds the record of each compiler once.
type compilers struct {
	mu      sync.Mutex
	records map[compilerUse]compilerRecord
	byTree  map[string]map[string]compilerRecord // CMake's, by build tree and the compiler's path
}

type compilerUse struct{ compiler, dir string }

// of prefers what CMake learned by running the compiler to what can be read from a wrapper.
func (c *compilers) of(entry *Entry) compilerRecord {
	c.mu.Lock()
	defer c.mu.Unlock()
	use := compilerUse{entry.compiler, entry.Dir}
	if record, known := c.records[use]; known {
		return record
	}
	if c.records == nil {
		c.records, c.byTree = map[compilerUse]compilerRecord{}, map[string]map[string]compilerRecord{}
	}
	tree := buildTree(entry.Dir)
	if tree != "" && c.byTree[tree] == nil {
		c.byTree[tree] = readCompilers(tree)
	}
	record, recorded := c.byTree[tree][entry.compiler]
	if !recorded {
		record.flags = hiddenFlags(wrapperIncludes(entry.compiler, entry.Dir))
	}
	c.records[use] = record
	return record
}
