package worker

import "time"

// WaitLimit is how long a job with a limit on processor time may wait for anything but a processor.
func WaitLimit(limit time.Duration) time.Duration { return min(10*limit, limit+time.Minute) }

// meter holds one job to its limits. It counts readings and not the clock, so neither a busy machine
// nor a suspended one uses a limit up. Most jobs end before their first reading.
type meter struct {
	limit        time.Duration
	used, waited time.Duration
	last         map[int]time.Duration // nil until the system has told something
}

// interval is the time from one reading to the next.
func (m *meter) interval() time.Duration { return min(max(m.limit/10, time.Millisecond), time.Second) }

// read returns ErrTimeout or ErrStalled once the job has reached a limit.
func (m *meter) read(now usage) error {
	var used time.Duration
	for pid, total := range now.times {
		used += max(0, total-m.last[pid])
	}
	switch {
	case len(now.times) == 0: // only the clock is left to go by
		m.used += m.interval()
	case m.last == nil: // the totals include the worker's earlier jobs
	case used == 0 && !now.runnable:
		m.waited += m.interval()
	default:
		m.used += used
	}
	if len(now.times) > 0 {
		m.last = now.times
	}
	switch {
	case m.used >= m.limit:
		return ErrTimeout
	case m.waited >= WaitLimit(m.limit):
		return ErrStalled
	}
	return nil
}
