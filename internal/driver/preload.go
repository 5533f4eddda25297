package driver

import "slices"

// parseEdited parses the edited files of a build. Meanwhile a core that would be idle looks up the other files in
// the cache, and then starts to decode those of the largest link set, which the analysis is likely to need.
func (r *run) parseEdited() error {
	isCompanion := func(j *job) bool { return j.role == companion }
	edited := slices.DeleteFunc(slices.Clone(r.jobs), isCompanion)
	if !r.request.Changed || len(edited) == 0 || len(edited) >= r.options.Jobs {
		return nil
	}
	edited, err := r.recall(edited)
	if err != nil || len(edited) == 0 {
		return err
	}
	companionsOf := func(jobs []*job) []*job {
		return slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return !isCompanion(j) })
	}
	others := companionsOf(r.jobs)
	likely := companionsOf(slices.MaxFunc(r.linkSets, func(a, b linkSet) int { return len(a.jobs) - len(b.jobs) }).jobs)
	recalled := make(chan struct{})
	go func() {
		// What fails here fails again when they are parsed, and is reported then.
		_ = guarded(func() error { _, err := r.recall(others); return err })
		likely = parsedOf(likely)
		close(recalled)
		r.preload(likely)
	}()
	defer func() { <-recalled }()
	return r.parse(edited)
}

// preload decodes units from the cache. It starts from the end, where the analysis comes last.
func (r *run) preload(jobs []*job) {
	for _, j := range slices.Backward(jobs) {
		u := j.unit
		u.loading.Lock()
		if u.held() == nil && r.ctx.Err() == nil {
			u.decoded = r.storedUnit(j)
		}
		u.loading.Unlock()
	}
}
