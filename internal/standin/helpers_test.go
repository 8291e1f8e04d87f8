package standin_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"pegmine/internal/standin"
)

// png is as much of a picture as the stand-in looks at.
const png = "\x89PNG\r\n\x1a\n"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ok(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Errorf("-want +got:\n%s", diff)
	}
}

func texts(c *standin.Client) []string {
	var all []string
	for _, m := range c.History() {
		all = append(all, m.Text())
	}
	return all
}
