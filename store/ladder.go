package store

import (
	"fmt"
	"slices"
	"strings"
)

// ladder is the players of one leaderboard or table: a range of an index, best first.
// An index can only be counted row by row, so it goes through as few as it can.
type ladder struct {
	// from is a FROM and a WHERE clause that takes args. order lists the index's columns after those.
	from, order string
	args        []any
}

// place is a row's values in the ladder's order.
type place []any

// beyond is the SQL that counts the rows on one side of the place that follows the ladder's args.
func (l ladder) beyond(side string, p place) string {
	parameters := make([]string, len(p))
	for i := range p {
		parameters[i] = fmt.Sprint("$", len(l.args)+i+1)
	}
	return `(SELECT COUNT(*) ` + l.from + ` AND (` + l.order + `) ` + side + ` (` + strings.Join(parameters, ", ") + `))`
}

// count finds the number of players and the rank of a place in one pass. A nil place has rank 0.
func (l ladder) count(tx *Tx, own place) (players, rank int, err error) {
	if own == nil {
		err = tx.get(`SELECT COUNT(*) `+l.from, l.args, &players)
		return players, 0, err
	}
	var behind int
	err = tx.get(`SELECT `+l.beyond("<", own)+` + 1, `+l.beyond(">", own), slices.Concat(l.args, own), &rank, &behind)
	return rank + behind, rank, err
}

// page is a subquery for some columns of a page, in no order. It starts from the nearer end.
func (l ladder) page(columns string, page, players int) (query string, args []any) {
	order, skip := l.order, page*PageSize
	size := min(PageSize, players-skip)
	if fromEnd := players - skip - size; fromEnd < skip {
		order, skip = strings.ReplaceAll(order, ",", " DESC,")+" DESC", fromEnd
	}
	query = fmt.Sprintf(`(SELECT %s %s ORDER BY %s LIMIT $%d OFFSET $%d)`, columns, l.from, order, len(l.args)+1, len(l.args)+2)
	return query, append(slices.Clone(l.args), size, skip)
}

// clampPage gives the last page for one past the end.
func clampPage(page, players int) int { return max(0, min(page, (players-1)/PageSize)) }
