package store_test

import (
	"testing"

	"pegmine/internal/testdb"
	"pegmine/store"
)

func TestOpenCreatesAWritableDatabase(t *testing.T) {
	testdb.Each(t, func(t *testing.T, database string) {
		for range 2 {
			s, err := store.Open(t.Context(), store.Options{Database: database})
			if err != nil {
				t.Fatal(err)
			}
			if err := s.Writable(t.Context()); err != nil {
				t.Errorf("Writable: %v", err)
			}
			if err := s.Close(); err != nil {
				t.Fatal(err)
			}
			if s.Writable(t.Context()) == nil {
				t.Error("a closed store says that it is writable")
			}
		}
		if len(testdb.Tables(t, database)) == 0 {
			t.Error("no tables were created")
		}
	})
}
