package tile

import "slices"

// Set is the tiles that messages may use. A nil Set has none. It never changes.
type Set struct{ ids map[Name]string }

// NewSet takes the ids of uploaded emoji by name. It keeps a game's tiles only
// if all of them are there, so that no board is half drawn.
func NewSet(ids map[string]string) *Set {
	s := &Set{ids: map[Name]string{}}
	for _, game := range Games() {
		if slices.ContainsFunc(game, func(t Tile) bool { return ids[string(t.Name)] == "" }) {
			continue
		}
		for _, t := range game {
			s.ids[t.Name] = ids[string(t.Name)]
		}
	}
	return s
}

// ID is a tile's emoji id, or empty if the set lacks it.
func (s *Set) ID(n Name) string {
	if s == nil {
		return ""
	}
	return s.ids[n]
}

// HasPegs reports whether Code Breaker's tiles are there.
func (s *Set) HasPegs() bool { return s.ID(Peg(1, Played)) != "" }

// HasCells reports whether Minesweeper's tiles are there.
func (s *Set) HasCells() bool { return s.ID(Cell(0)) != "" }
