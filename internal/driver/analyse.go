package driver

import (
	"cmp"
	"fmt"

	"omplint/analyzers"
	"omplint/internal/cache"
	"omplint/internal/config"
	"omplint/internal/ir"
	"omplint/internal/link"
	"omplint/rules"
)

// analyse runs the rules on each program, or takes their result from the cache.
func (r *run) analyse() error {
	if err := r.checkEach(r.programs); err != nil {
		return err
	}
	if slow := r.focusSlowPrograms(); len(slow) > 0 {
		return r.checkEach(slow)
	}
	return nil
}

func (r *run) checkEach(programs []*program) error {
	return r.inParallel(Checking, len(programs), func(i int) {
		p := programs[i]
		p.err = guarded(func() (err error) {
			p.result, err = r.checkProgram(p)
			return err
		})
	})
}

func (r *run) checkProgram(p *program) (rules.Result, error) {
	key := r.resultKey(p, p.edit)
	if known, ok := r.session.results.get(key); ok {
		return known, nil
	}
	abandoned := memoKey{cache.NewKey("abandoned", key.digest.String()), key.checkout}
	if known, ok := r.session.results.get(abandoned); ok && p.isExceededBy(known) {
		return known, nil
	}
	linked, unchanged, err := r.linkUnits(p)
	if err != nil {
		return rules.Result{}, err
	}
	settings := r.settings(p.members[0].project.config)
	settings.Edit, settings.AllSteps = p.edit, p.allSteps
	result, err := rules.Check(r.ctx, linked, settings)
	if err == nil && r.ctx.Err() == nil && unchanged {
		if p.isExceededBy(result) {
			key = abandoned
		}
		r.session.results.put(key, result)
		// The next commit will be compared with this code, and will then name the functions to run
		// in place of a budget. Keep the result under that key too.
		if p.edit != nil && p.edit.Steps > 0 && result.FaultsOnPaths {
			r.session.results.put(r.resultKey(p, withEntries(p.edit, result.NearEntries)), result)
		}
	}
	return result, err
}

// linkUnits loads a program's units. unchanged says that they are still those that were parsed.
func (r *run) linkUnits(p *program) (linked *ir.Program, unchanged bool, err error) {
	var units, borrowed, libraries []*ir.Unit
	unchanged = true
	for _, j := range p.members {
		unit, unitKey, err := r.load(j)
		if err != nil {
			return nil, false, err
		}
		units, unchanged = append(units, unit), unchanged && unitKey == j.unit.key
		if p.borrowed[j] {
			borrowed = append(borrowed, unit)
		}
		if j.isInLibrary() {
			libraries = append(libraries, unit)
		}
	}
	linked = link.Link(units)
	linked.Borrowed, linked.Libraries = borrowed, libraries
	return linked, unchanged, nil
}

// resultKey covers all that the rules are given. That includes the text beside the IR, since
// findings quote it and fixes are fitted to it. Levels and suppressions are applied later.
func (r *run) resultKey(p *program, edit *analyzers.Edit) memoKey {
	c, checkout := p.members[0].project.config, p.members[0].checkout()
	parts := []string{"result", r.settings(c).Toolchain, fmt.Sprint(c.Limits), string(c.ModelText), checkout.Strip(fmt.Sprintf("%#v", edit))}
	seen := map[string]bool{}
	for _, j := range p.members {
		parts = append(parts, j.parser.Portable(j.unit.key).String(), checkout.Strip(j.command.Project), fmt.Sprint(p.borrowed[j], j.isInLibrary()))
		for _, path := range append([]string{j.unit.Symbols.Path}, j.unit.Includes...) {
			if !seen[path] {
				seen[path] = true
				parts = append(parts, r.digestOf(path))
			}
		}
	}
	return memoKey{cache.NewKey(parts...), checkout}
}

// digestOf hashes a file once, however many programs have it.
func (r *run) digestOf(path string) string {
	digest, known := r.digests.Load(path)
	if !known {
		digest = cache.NewKey(string(r.sources.File(path).Content())).String()
		r.digests.Store(path, digest)
	}
	return digest.(string)
}

func (r *run) settings(c *config.Config) rules.Settings {
	return rules.Settings{
		Toolchain:          cmp.Or(r.options.Toolchain, c.Toolchain),
		Models:             c.Models,
		TeamWarningBytes:   c.Limits.TeamWarningBytes,
		TeamErrorBytes:     c.Limits.TeamErrorBytes,
		ThreadWarningBytes: c.Limits.ThreadWarningBytes,
		MaxSteps:           c.Limits.Steps,
		MaxDepth:           c.Limits.CallDepth,
		Sources:            r.sources,
	}
}
