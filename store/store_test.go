package store_test

import (
	"testing"

	"pegmine/internal/testdb"
)

func TestOpenCreatesAWritableDatabase(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		for range 2 {
			s := open(t, database)
			must(t, s.Writable(t.Context()))
			must(t, s.Close())
			if s.Writable(t.Context()) == nil {
				t.Error("a closed store says that it is writable")
			}
		}
		if len(testdb.Tables(t, database)) == 0 {
			t.Error("no tables were created")
		}
	})
}
