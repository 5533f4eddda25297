package driver

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"omplint/internal/finding"
	"omplint/rules"
)

// A finding such as "nothing ever maps this array" assumes that all of the program was read. This file
// casts doubt on it where some file was not.

// An unreadFile is a source of a program that was not analysed with it.
type unreadFile struct {
	name string
	// unseen holds its name and those of the headers that only it brings in.
	unseen []string
	// sharesHeader says that it includes a header which the program does too.
	sharesHeader bool
}

// weighPremises returns a program's findings, less sure of those that an unread file could refute.
func (r *run) weighPremises(p *program) []finding.Finding {
	found := p.result.Findings
	hasPremise := func(f finding.Finding) bool { return f.Premise != nil }
	if !slices.ContainsFunc(found, hasPremise) {
		return found
	}
	if found = slices.Clone(found); r.request.FirstLook {
		return slices.DeleteFunc(found, hasPremise)
	}
	headers := r.headersOf(p)
	unread := r.unreadFiles(p, headers)
	for i, f := range found {
		if f.Premise == nil || len(f.Premise.Names) == 0 {
			continue
		}
		names := wordsPattern(f.Premise.Names)
		file := r.couldHold(unread, names)
		if file == "" && (len(unread) > 0 || !p.hasMain()) {
			file = r.unusedDirectiveBeside(headers, names)
		}
		if file != "" {
			found[i] = rules.Doubt(f, file)
		}
	}
	return found
}

func wordsPattern(words []string) *regexp.Regexp {
	pattern := ""
	for _, word := range words {
		pattern += "|" + regexp.QuoteMeta(word)
	}
	return regexp.MustCompile(`\b(?:` + pattern[1:] + `)\b`)
}

func (r *run) headersOf(p *program) map[string]bool {
	headers := map[string]bool{}
	for _, j := range p.members {
		for _, path := range j.unit.Includes {
			headers[r.names.of(path)] = true
		}
	}
	return headers
}

// couldHold returns an unread file that names some storage or else, since an accessor may hide the
// name, one that offloads and knows the program's types. It returns "" if there is none.
func (r *run) couldHold(unread []unreadFile, names *regexp.Regexp) string {
	var naming, offloading string
	for _, file := range unread {
		isNamed := slices.ContainsFunc(file.unseen, func(name string) bool { return names.Match(r.text(name)) })
		switch offloads := slices.ContainsFunc(file.unseen, r.seemsToOffload); {
		case isNamed && offloads:
			return file.name
		case isNamed && file.sharesHeader:
			naming = cmp.Or(naming, file.name)
		case offloads && file.sharesHeader:
			offloading = cmp.Or(offloading, file.name)
		}
	}
	return cmp.Or(naming, offloading)
}

// unusedDirectiveBeside returns a header that names some storage and has a directive in a function
// that nothing analysed calls, or "".
func (r *run) unusedDirectiveBeside(headers map[string]bool, names *regexp.Regexp) string {
	for _, d := range r.directives {
		if d.state == unused && headers[d.span.File] && names.Match(r.text(d.span.File)) {
			return d.span.File
		}
	}
	return ""
}

func (r *run) unreadFiles(p *program, headers map[string]bool) (unread []unreadFile) {
	others := r.othersOf(p, headers)
	for _, name := range slices.Sorted(maps.Keys(others)) {
		file := unreadFile{name: name}
		for _, reached := range r.reachOf(others[name]) {
			if headers[reached] {
				file.sharesHeader = true
			} else {
				file.unseen = append(file.unseen, reached)
			}
		}
		unread = append(unread, file)
	}
	return unread
}

// othersOf returns, by name, the sources that may belong to a program and are not its members.
func (r *run) othersOf(p *program, headers map[string]bool) map[string]*choice {
	others := map[string]*choice{}
	add := func(c *choice) {
		if languageOf(c.path).isSource() {
			others[r.names.of(c.path)] = c
		}
	}
	first := p.members[0]
	for _, entry := range p.set.listed {
		add(listedChoice(entry, first.project, companion))
	}
	if r.request.Changed && len(p.set.listed) == 0 && p.set.extent != wholeProject {
		// The user did not choose these files, and nothing says which others they go with.
		for _, j := range p.members {
			siblings, _ := os.ReadDir(filepath.Dir(j.path)) // then there are none to doubt
			for _, sibling := range siblings {
				add(unlistedChoice(filepath.Join(filepath.Dir(j.path), sibling.Name()), j.project, companion))
			}
		}
	}
	isLeftover := !p.hasMain() && slices.ContainsFunc(p.set.jobs, func(j *job) bool { return j.unit != nil && j.unit.Symbols.HasMain })
	isShared := func(header string) bool { return headers[r.names.of(header)] }
	for _, j := range p.set.jobs {
		// What a main does not need cannot run with it, and a library has all its kin but those that
		// define its names again.
		if j.unit != nil && (p.hasMain() || !isLeftover && slices.ContainsFunc(j.unit.Includes, isShared)) {
			delete(others, j.name)
		} else {
			add(&j.choice)
		}
	}
	for _, j := range p.set.spares {
		if p.hasMain() {
			delete(others, j.name)
		} else if j.listed && slices.ContainsFunc(j.unit.Includes, isShared) {
			add(&j.choice)
		}
	}
	for _, j := range p.members {
		delete(others, j.name)
	}
	return others
}
