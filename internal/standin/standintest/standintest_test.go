package standintest_test

import (
	"net/http"
	"testing"

	"pegmine/internal/standin"
	"pegmine/internal/standin/standintest"
)

// spy counts failures in place of passing them on.
type spy struct {
	testing.TB
	errors int
}

func (s *spy) Errorf(string, ...any) { s.errors++ }

func TestOnlyUntakenFaultsFailTheTest(t *testing.T) {
	var tb spy
	t.Run("three faults, two taken", func(t *testing.T) {
		tb.TB = t
		s := standintest.Start(&tb, standin.Options{Lean: true})
		for i := range 3 {
			resp, err := http.Get(s.URL() + "/v10/gateway") // with a User-Agent that Discord refuses
			if err != nil {
				t.Fatal(err)
			}
			resp.Body.Close()
			if i == 1 {
				s.TakeFaults()
			}
		}
	})
	if tb.errors != 1 {
		t.Errorf("%d faults failed the test, want 1", tb.errors)
	}
}
