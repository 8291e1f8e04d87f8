package check_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pegmine/internal/standin/check"
)

// limit is a rule with a number in it: the body passes at edge, and has the fault at over.
type limit struct {
	kind       check.Kind
	path       string
	edge, over int
	body       func(n int) string
}

// rule is a body and the fault in it. With no kind, the body must pass.
type rule struct {
	kind check.Kind
	path string
	body string
}

// judge is a check that takes JSON.
type judge func(t *testing.T, body string) []check.Fault

func (j judge) limits(t *testing.T, limits []limit) {
	t.Helper()
	for _, l := range limits {
		j.rules(t, []rule{{body: l.body(l.edge)}, {l.kind, l.path, l.body(l.over)}})
	}
}

func (j judge) rules(t *testing.T, rules []rule) {
	t.Helper()
	for _, r := range rules {
		expect(t, r, j(t, r.body))
	}
}

func expect(t *testing.T, r rule, faults []check.Fault) {
	t.Helper()
	found := slices.ContainsFunc(faults, func(f check.Fault) bool { return f.Kind == r.kind && f.Path == r.path })
	if r.kind == "" && len(faults) > 0 || r.kind != "" && !found {
		t.Errorf("%.300s\n\tgot %v, want %q at %q", r.body, faults, r.kind, r.path)
	}
}

func decode[T any](t *testing.T, body string) *T {
	t.Helper()
	into := new(T)
	if err := check.Decode([]byte(body), into); err != nil {
		t.Fatalf("%.300s: %v", body, err)
	}
	return into
}

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

// text fills format with n two-byte letters, so a limit counted in bytes would show.
func text(format string) func(int) string {
	return func(n int) string { return fmt.Sprintf(format, quote(strings.Repeat("я", n))) }
}

func number(format string) func(int) string {
	return func(n int) string { return fmt.Sprintf(format, n) }
}

// list fills format with n items, in each of which # stands for its index.
func list(format, item string) func(int) string {
	return func(n int) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
		}
		return fmt.Sprintf(format, strings.Join(items, ","))
	}
}
