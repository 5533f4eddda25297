package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"
)

// formatVersion is the only value of model-format so far.
const formatVersion = "1"

// Keys returns the top-level keys of a configuration that WithConfig reads.
func Keys() []string { return []string{"api", "define", "function", "model-format"} }

// entry is one signature of a [[function]] table. Its strings are parsed when first needed, since
// a run uses few of the built-in models.
type entry struct {
	names       []string
	line        int
	signature   func() *signature
	body        func() *node
	api         *API // nil if it follows from the body
	definitions map[string]*definition
	// earlier holds the models that the body can call.
	earlier *Set
}

// definition is an entry of the [define] table.
type definition struct {
	params []param
	body   func() *node
}

// prefix is how the names of an API's functions begin, in one file.
type prefix struct {
	start string
	api   *API
}

// read adds the content of one file to s, which is still being built, and returns its entries.
func (s *Set) read(root *value, definitions map[string]*definition) []*entry {
	if v := root.get("model-format"); v != nil && v.must(unstable.Integer, "an integer").value != formatVersion {
		fail(v.line, "this omplint reads model-format %s, not %s; update omplint", formatVersion, v.value)
	}
	template := entry{definitions: definitions, earlier: s.earlier}
	declared := root.get("api").table()
	var prefixes []prefix
	for _, v := range declared {
		api := s.readAPI(v)
		if len(declared) == 1 {
			template.api = api
		}
		if list := v.get("prefixes"); list != nil {
			for _, start := range list.strs() {
				prefixes = append(prefixes, prefix{start.value, api})
			}
		}
	}
	functions := root.get("function")
	if functions == nil {
		return nil
	}
	var entries []*entry
	for _, v := range functions.must(unstable.Array, "written as [[function]]").items {
		entries = append(entries, s.readFunction(v, template, prefixes)...)
	}
	for _, e := range entries {
		for _, name := range e.names {
			if last := strings.LastIndex(name, "::"); last >= 0 && s.entries[name] == nil {
				s.qualified[name[last+2:]] = append(s.qualified[name[last+2:]], name)
			}
			s.entries[name] = append(s.entries[name], e)
		}
	}
	return entries
}

// readDefinitions returns those of a table, and the inherited ones that it does not replace.
func readDefinitions(table *value, inherited map[string]*definition) map[string]*definition {
	all := map[string]*definition{}
	for _, v := range table.table() {
		body := v.str()
		name, rest := splitName(text{value: v.key, line: body.line})
		if _, isBuiltin := builtinNamed(name); (isBuiltin || slices.Contains(actionNames(), name)) && !isOverridable(name) || all[name] != nil {
			fail(body.line, "%q is already defined", name)
		}
		all[name] = &definition{parseSignature(rest).params, parseLater(body)}
	}
	for name, d := range inherited {
		all[name] = cmp.Or(all[name], d)
	}
	return all
}

func parseLater(body text) func() *node {
	return sync.OnceValue(func() *node { return parseBody(body) })
}

func (s *Set) readFunction(v *value, template entry, prefixes []prefix) []*entry {
	v.allow("name", "api", "does")
	if v.get("name") == nil || v.get("does") == nil || len(v.get("name").strs()) == 0 {
		fail(v.line, `a [[function]] needs "name" and "does"`)
	}
	template.body = parseLater(v.get("does").str())
	if api := v.get("api"); api != nil {
		prefixes = nil
		if template.api = s.apis[api.str().value]; template.api == nil {
			failUnknown(api.line, "API", api.value, slices.Collect(maps.Keys(s.apis)))
		}
	}
	var entries []*entry
	for _, written := range v.get("name").strs() {
		name, rest := splitName(written)
		e := template
		e.names, e.line = spellings(name, written.line), written.line
		e.signature = sync.OnceValue(func() *signature { return parseSignature(rest) })
		entries = append(entries, e.byAPI(prefixes)...)
	}
	return entries
}

// byAPI divides an entry among the APIs that its names belong to.
func (e entry) byAPI(prefixes []prefix) (parts []*entry) {
	for _, p := range prefixes {
		isOwn := func(name string) bool { return strings.HasPrefix(name, p.start) }
		part := e
		part.api, part.names = p.api, slices.DeleteFunc(slices.Clone(e.names), func(name string) bool { return !isOwn(name) })
		if e.names = slices.DeleteFunc(e.names, isOwn); len(part.names) > 0 {
			parts = append(parts, &part)
		}
	}
	if len(e.names) > 0 {
		parts = append(parts, &e)
	}
	return parts
}
