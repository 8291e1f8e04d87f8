package pegs

import (
	"slices"

	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
)

// hintKeys gives, for each kind of fact, where to look and the fact itself.
var hintKeys = map[codebreaker.FactKind]struct{ look, fact locales.Key }{
	codebreaker.NoFact:            {"hint.pegs.look.none", "hint.pegs.none"},
	codebreaker.NotInHole:         {"hint.pegs.look.row", "hint.pegs.not-in-hole"},
	codebreaker.NotInCode:         {"hint.pegs.look.row", "hint.pegs.not-in-code"},
	codebreaker.InHole:            {"hint.pegs.look.hole", "hint.pegs.in-hole"},
	codebreaker.NotInHoleTogether: {"hint.pegs.look.hole", "hint.pegs.together"},
}

// Focus and PointAtHint have nothing to do, since the whole board is in view.
func (*board) Focus() rules.Focus { return rules.Focus{} }
func (*board) PointAtHint()       {}

func (g *board) HintStands() bool {
	offBoard := func(p codebreaker.Peg) bool { return int(p) > g.level.Colours }
	hint := g.memo.Hint
	return hint.Moves == len(g.turns()) && !offBoard(hint.Code.Peg) && !slices.ContainsFunc(hint.Code.Suggestion, offBoard)
}

func (g *board) HintText(s render.Style) string {
	hint := g.memo.Hint.Code
	vars := locales.Vars{"Row": s.Number(hint.Turn + 1), "Hole": s.Number(hint.Hole + 1)}
	if hint.Peg != codebreaker.Empty {
		vars["Colour"] = s.PegName(hint.Peg)
	}
	keys := hintKeys[hint.Fact]
	if !g.memo.Hint.Full {
		return s.Fill(keys.look, vars)
	}
	return ui.Lines(
		s.Fill(keys.fact, vars)+" "+s.Fill("hint.pegs.fitting", locales.Vars{"N": s.Number(hint.Fitting)}),
		s.Fill("hint.pegs.try", locales.Vars{"Row": s.Row(hint.Suggestion)}),
	)
}
