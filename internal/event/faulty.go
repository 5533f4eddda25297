package event

import "omplint/internal/ir"

// FaultyStorage returns the births of the storage that is copied or mapped wrongly somewhere. Advice on its
// copies would be about a program that is yet to change.
func (l *Log) FaultyStorage() map[ir.Span]bool {
	born := map[ir.Span]bool{}
	addBirths(born, l.BadReads)
	addBirths(born, l.LostWrites)
	addBirths(born, l.Overruns)
	addBirths(born, l.StrayAccesses)
	addBirths(born, l.Unmapped)
	addBirths(born, l.Overlaps)
	addBirths(born, l.Absences)
	addBirths(born, l.WrongSpaces)
	addBirths(born, l.FreedUses)
	addBirths(born, l.PendingDeaths)
	addBirths(born, l.HostConflicts)
	addBirths(born, l.Races)
	for _, read := range l.BadReads {
		if read.ByCalls != nil {
			born[read.ByCalls.Twin.Born] = true
		}
	}
	delete(born, ir.Span{})
	return born
}

func addBirths[E interface{ Common() Fault }](born map[ir.Span]bool, faults []E) {
	for _, e := range faults {
		born[e.Common().Storage.Born] = true
	}
}
