package rest

import (
	"context"
	"testing"
	"time"
)

func TestAWaitAtTheGateDoesNotPutOffTheDeadline(t *testing.T) {
	const wait = 200 * time.Millisecond
	r := Retry{Deadline: time.Now().Add(time.Minute), Gate: func(attempt func() error) error {
		time.Sleep(wait)
		return attempt()
	}}
	err := r.do(t.Context(), func(ctx context.Context, _ bool) error {
		if end, _ := ctx.Deadline(); end.Sub(r.Deadline).Abs() >= wait {
			t.Errorf("the attempt ends %v after the deadline", end.Sub(r.Deadline))
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
