package oracle_test

import (
	"testing"

	"omplint/internal/wanttest"
)

func TestMain(m *testing.M) { wanttest.Main(m) }

// Each fixture is reduced from a generated program or a mutant on which omplint once disagreed with the runtime.
func TestDisagreementsStayMended(t *testing.T) { wanttest.Cases(t, "../../testdata/oracle") }
