package generate

// holds evaluates a test, once each time that its statement is reached.
func (m *machine) holds(test flag) bool {
	switch test {
	case broad:
		return m.setting.broad
	case narrow:
		return m.setting.narrow
	case contrary:
		return !m.setting.broad
	case claimed:
		was := m.setting.broad
		m.store(false)
		return was
	default:
		return m.flags[test]
	}
}

// store sets the atomic flag, which both tests load.
func (m *machine) store(value bool) { m.setting.broad, m.setting.narrow = value, value }

func (m *machine) timeLoop(s *stmt) {
	outside := m.setting
	for step := 1; step <= outside.lastStep; step++ {
		m.setting.broad, m.setting.narrow = step%outside.interval == 0, step%(narrowFactor*outside.interval) == 0
		m.block(s.body)
	}
	m.setting = outside
}

// indices gives the first element of an extent and the one after its last. They are equal if the window leaves none.
func (m *machine) indices(e extent, clamped bool) (first, stop int) {
	first, stop = e.lo.index(), min(e.hi.index(), size)
	if clamped {
		first, stop = max(first, m.setting.first), min(stop, m.setting.stop)
	}
	return min(first, stop), stop
}
