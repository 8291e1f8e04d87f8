package pad

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
)

// marathon records a whole game that is played on the pad, flags included.
func marathon(b *testing.B) (game []position) {
	l, err := minesweeper.LevelByID("marathon")
	if err != nil {
		b.Fatal(err)
	}
	last := minesweeper.Cell{Column: l.Columns / 2, Row: l.Rows / 2}
	g, pad := newCheat(b, l, last, rand.New(rand.NewPCG(5, 6))), Around(l, last)
	for g.Status() == engine.Running {
		v := g.View()
		game = append(game, position{v, pad, last})
		pad = Follow(v, pad, last)
		cells := append(frontier(v), slices.Collect(pad.Cells())...)
		last = cells[slices.IndexFunc(cells, func(c minesweeper.Cell) bool { return pad.Contains(c) && v.At(c) == minesweeper.Hidden })]
		g.play(last, g.isMine(last))
	}
	return game
}

// BenchmarkMarathon times a press in the first, a middle and the last tenth of a game.
func BenchmarkMarathon(b *testing.B) {
	game := marathon(b)
	tenth := len(game) / 10
	for _, stage := range []struct {
		name  string
		moves []position
	}{{"early", game[:tenth]}, {"middle", game[5*tenth:][:tenth]}, {"late", game[len(game)-tenth:]}} {
		b.Run("Follow/"+stage.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				p := stage.moves[i%tenth]
				Follow(p.view, p.pad, p.last)
			}
		})
		b.Run("NextEdge/"+stage.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				p := stage.moves[i%tenth]
				NextEdge(p.view, p.pad)
			}
		})
	}
}

// BenchmarkFollowAcross is a worst case: all that is left of a marathon is in the far corner.
func BenchmarkFollowAcross(b *testing.B) {
	v := marathon(b)[0].view
	clear(v.Faces)
	v.Faces[len(v.Faces)-1], v.Faces[len(v.Faces)-2] = minesweeper.Hidden, minesweeper.Hidden
	for b.Loop() {
		Follow(v, At(v.Level, minesweeper.Cell{}), minesweeper.Cell{})
	}
}
