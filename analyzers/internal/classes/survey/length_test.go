package survey

import "testing"

func TestALengthExceedsAnotherOnlyForAllValues(t *testing.T) {
	rows, columns := Length{"rows": 1}, Length{"columns": 1}
	bytes := func(l Length) Length { return l.times(Constant(8)) }
	for name, test := range map[string]struct {
		section, block Length
		want           bool
	}{
		"equal":                  {rows.times(columns), columns.times(rows), false},
		"one more factor":        {bytes(rows.times(columns)), bytes(rows), true},
		"one factor less":        {bytes(rows), bytes(rows.times(columns)), false},
		"a smaller element":      {rows.times(columns), bytes(rows), false},
		"one more element":       {rows.plus(Constant(1), 1), rows, true},
		"unrelated members":      {bytes(rows), columns, false},
		"a member and a number":  {bytes(rows), Constant(8), false},
		"an unknown allocation":  {rows, nil, false},
		"more here, fewer there": {bytes(rows).plus(columns, -1), rows, false},
	} {
		if got := test.section.Exceeds(test.block); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
