package sqldb_test

import (
	"errors"
	"testing"

	"pegmine/store/internal/sqldb"
)

func TestQueuedWritesKeepTheirOrderAndTheirArguments(t *testing.T) {
	each(t, func(t *testing.T, db *sqldb.DB) {
		const rows = 600 // more than is ever held back
		must(t, db.Write(t.Context(), func(tx *sqldb.Tx) (err error) {
			data := []byte{0}
			for i := range rows {
				data[0] = byte(i)
				err = errors.Join(err, tx.Queue("INSERT INTO things (id, data, n) VALUES ($1, $2, (SELECT count(*) FROM things))", i, data))
			}
			return err
		}))
		if got := column(t, db, "SELECT count(*) FROM things WHERE n = id UNION ALL SELECT count(DISTINCT data) FROM things"); got[0] != rows || got[1] != 256 {
			t.Errorf("%d rows are in order, with %d kinds of data", got[0], got[1])
		}
	})
}

func TestAQueuedFailureUndoesEverything(t *testing.T) {
	none, later := errors.New("no row"), errors.New("a later error")
	const add, missing = "INSERT INTO things (id) VALUES (1)", "UPDATE things SET n = 1 WHERE id = 2"
	each(t, func(t *testing.T, db *sqldb.DB) {
		if db.Write(t.Context(), func(tx *sqldb.Tx) error {
			_, _ = insert(1)(tx), tx.Queue(add)
			return nil
		}) == nil {
			t.Error("a duplicate went unreported")
		}
		for name, then := range map[string]func(*sqldb.Tx) error{
			"the commit":    func(*sqldb.Tx) error { return nil },
			"a statement":   insert(3),
			"another error": func(*sqldb.Tx) error { return later },
		} {
			err := db.Write(t.Context(), func(tx *sqldb.Tx) error {
				if err := errors.Join(insert(1)(tx), tx.Require(none, missing)); err != nil {
					return err
				}
				return then(tx)
			})
			if !errors.Is(err, none) {
				t.Errorf("followed by %s, an unmet requirement gave %v", name, err)
			}
		}
		wantIDs(t, db)
	})
}

func TestAPrefetchedAnswerIsNeverStaleOrAnotherQuerys(t *testing.T) {
	const query = "SELECT n FROM things WHERE id = $1"
	each(t, func(t *testing.T, db *sqldb.DB) {
		must(t, db.Write(t.Context(), exec("INSERT INTO things (id, n) VALUES (1, 10), (2, 20)")))
		var got [4]int
		must(t, db.Write(t.Context(), func(tx *sqldb.Tx) error {
			get := func(id int, into *int) error {
				_, err := tx.Get(query, []any{id}, into)
				return err
			}
			return errors.Join(tx.Prefetch(query, 1), get(2, &got[0]), get(2, &got[1]), get(1, &got[2]),
				tx.Prefetch(query, 1), get(2, new(int)), tx.Queue("UPDATE things SET n = n + 1"), get(1, &got[3]))
		}))
		if want := [4]int{20, 20, 10, 11}; got != want {
			t.Errorf("read %v, want %v", got, want)
		}
	})
}
