package mines

import (
	"strings"
	"time"

	"pegmine/engine"
	"pegmine/internal/games"
)

// traceLength is how many squares a trace has at most, which fits one line of a phone.
const traceLength = 8

// Trace has a square for each part of a game's moves, coloured by how long it took beside
// the game's own pace. It tells nothing of where anything is.
func (pages) Trace(g games.Shared) string {
	var trace strings.Builder
	parts := min(traceLength, len(g.Pace))
	var began time.Duration
	for part := 1; part <= parts; part++ {
		ended, usual := g.Pace[part*len(g.Pace)/parts-1], g.Pace[len(g.Pace)-1]/time.Duration(parts)
		switch took := ended - began; {
		case took <= usual:
			trace.WriteString("🟩")
		case took <= 2*usual:
			trace.WriteString("🟨")
		default:
			trace.WriteString("🟧")
		}
		began = ended
	}
	switch {
	case g.Status == engine.Won:
		return trace.String() + "🏁"
	case g.GaveUp:
		return trace.String() + "🏳️"
	}
	return trace.String() + "💥"
}
