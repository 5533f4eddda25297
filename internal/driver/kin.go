package driver

import (
	"maps"
	"slices"

	"omplint/internal/files"
)

// This file finds the rest of an edited file's program where no database lists it. Two sources are kin
// if they seem to share a header or a function.

// linkWithKin makes a link set of edited files and the sources that their names and headers lead to.
// A file is skipped if none of those has something to check.
func (r *run) linkWithKin(edited []*choice) {
	candidates := map[string]*choice{}
	for _, c := range edited {
		sources := r.surroundingsOf(c.path, c.project).sources
		for _, source := range slices.Concat(sources, r.deletedBeside(sources)) {
			candidates[r.names.of(source.path)] = source
		}
	}
	for _, c := range edited {
		if earlier := candidates[r.names.of(c.path)]; earlier == nil || earlier.role < c.role {
			candidates[r.names.of(c.path)] = c
		}
	}
	var linked []*choice
	extent := wholeProject
	for _, family := range r.families(candidates) {
		if r.greatestInterest(family...) > nothingToCheck {
			linked = append(linked, r.withoutRivals(family)...)
			extent = min(extent, r.noticeNarrowSearch(family))
			continue
		}
		for _, c := range family {
			if c.role == wanted {
				r.skip(r.names.of(c.path), hasNothing)
			}
		}
	}
	for _, c := range linked {
		c.optional = r.greatestInterest(c) < hasDirectives
	}
	r.addLinkSet(linkSet{extent: extent}, linked)
}

// tryEditedFirst gives up the kin of edited files if none of those can be parsed. The kin would be
// linked with nothing, and mostly fail for the same cause.
func (r *run) tryEditedFirst() error {
	for i, set := range r.linkSets {
		if set.extent == notSearched {
			continue
		}
		edited := slices.DeleteFunc(slices.Clone(set.jobs), func(j *job) bool { return j.role == companion })
		if err := r.parse(edited); err != nil {
			return err
		}
		// A source that another includes need not stand alone.
		includesEdited := func(j *job) bool {
			included := r.reach(j.command)[1:]
			return slices.ContainsFunc(edited, func(e *job) bool { return slices.Contains(included, e.name) })
		}
		if len(parsedOf(edited)) == 0 && !slices.ContainsFunc(set.jobs, includesEdited) {
			r.linkSets[i].jobs = edited
			r.jobs = slices.DeleteFunc(r.jobs, func(j *job) bool { return j.role == companion && slices.Contains(set.jobs, j) })
		}
	}
	return nil
}

// families returns the groups of sources that are kin, at any remove, to an edited one.
func (r *run) families(candidates map[string]*choice) (families [][]*choice) {
	type member struct {
		*choice
		reached []string
	}
	var rest []member
	for _, name := range slices.Sorted(maps.Keys(candidates)) {
		rest = append(rest, member{candidates[name], r.reachOf(candidates[name])})
	}
	for {
		first := slices.IndexFunc(rest, func(m member) bool { return m.role > companion })
		if first < 0 {
			return families
		}
		members := []member{rest[first]}
		rest = slices.Delete(rest, first, first+1)
		var family []*choice
		for i := 0; i < len(members); i++ {
			family = append(family, members[i].choice)
			rest = slices.DeleteFunc(rest, func(other member) bool {
				isKin := r.areKin(members[i].reached, other.reached)
				if isKin {
					members = append(members, other)
				}
				return isKin
			})
		}
		families = append(families, family)
	}
}

// withoutRivals drops the sources most of whose functions a source nearer to an edited one defines too,
// as those of the other back ends do.
func (r *run) withoutRivals(family []*choice) []*choice {
	nearness, best := map[*choice]int{}, map[string]int{}
	for _, c := range family {
		for _, edited := range family {
			if edited.role > companion {
				nearness[c] = max(nearness[c], files.SharedDepth(c.path, edited.path))
			}
		}
		for name := range r.wordsOf(r.names.of(c.path)).Defined {
			best[name] = max(best[name], nearness[c])
		}
	}
	return slices.DeleteFunc(slices.Clone(family), func(c *choice) bool {
		defined, taken := r.wordsOf(r.names.of(c.path)).Defined, 0
		for name := range defined {
			if best[name] > nearness[c] {
				taken++
			}
		}
		// Each main is a program of its own.
		return c.role == companion && !defined["main"] && 2*taken > len(defined)
	})
}

// areKin reports whether two sources, each given with its headers after it, share a header or a function.
func (r *run) areKin(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) }) || r.shareFunction(a, b)
}

// shareFunction reports whether either source, or a header of its, names a function that the other defines.
func (r *run) shareFunction(a, b []string) bool {
	uses := func(reached []string, source string) bool {
		return slices.ContainsFunc(reached, func(name string) bool { return r.wordsOf(name).Uses(r.wordsOf(source)) })
	}
	return uses(a, b[0]) || uses(b, a[0])
}
