package sqldb

import (
	"context"
	"time"
)

// fate is a transaction's status in the words of txid_status.
type fate string

const (
	committed fate = "committed"
	aborted   fate = "aborted"
	unknown   fate = "in progress"

	// The player is waiting, so the search for a lost commit is brief.
	outcomeTimeout = time.Second
	outcomePause   = 25 * time.Millisecond
)

// outcome asks what became of a transaction whose connection died during COMMIT.
func (p *postgres) outcome(ctx context.Context, s *pgSession) fate {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), outcomeTimeout)
	defer cancel()
	for ctx.Err() == nil {
		var status fate
		var run string
		err := p.pool.QueryRow(ctx, "SELECT txid_status($1), "+serverRun, s.id).Scan(&status, &run)
		switch {
		case err != nil || status == unknown:
			time.Sleep(outcomePause)
		case status == committed && run != s.server.run:
			// After a crash the id may have been given to another transaction.
			return unknown
		default:
			return status
		}
	}
	return unknown
}
