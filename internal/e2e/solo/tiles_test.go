package solo_test

import (
	"testing"

	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

// tiledScreens visits every kind of screen that has tiles, always with the same secrets.
func tiledScreens(t *testing.T, r *rig.Rig) []player.Reply {
	r.Discord.Clock().Freeze()
	r.Pin(richBoard)
	p := r.Seat(standin.User{Username: "ann"}, standin.Place{GuildID: r.Discord.Clock().NewID()})
	return []player.Reply{
		p.Run("minesweeper", "no-guess", "true"), p.Press("E5"), hint(p), p.Press("hint move"), p.Lose(),
		p.Run("codebreaker", "level", "medium"), p.Press("🔴"), firstMove(p, "codebreaker"), p.Press("copy"), p.Pick("1"),
		p.Press("back", "menu", "hint"), p.Press("hint move"), p.Win(), p.Press("review"),
		p.Run("rules", "game", "codebreaker"), p.Press("Next"), p.Press("Next"), p.Run("rules", "game", "minesweeper"), p.Press("Next"), p.Press("Next"),
		p.Run("settings"), p.Pick("Pegs: colors with letters"), p.Run("coop", "game", "codebreaker"), p.Press("🔵"),
	}
}

func TestWithoutTilesTheSameScreensGoOutInUnicode(t *testing.T) {
	t.Parallel()
	tiled := rig.Start(t, rig.Options{Tiles: true})
	for _, screen := range tiledScreens(t, tiled) {
		if !hasTiles(screen.Last()) {
			t.Errorf("no tiles in:\n%s", screen)
		}
	}
	tiled.Discord.RefuseEmoji(-1)
	want := tiledScreens(t, rig.Start(t, rig.Options{}))
	for cause, r := range map[string]*rig.Rig{
		"refused emoji":  tiled,
		"missing routes": rig.Start(t, rig.Options{Tiles: true, StandIn: standin.Options{NoEmojiRoutes: true}}),
	} {
		for i, got := range tiledScreens(t, r) {
			if got.String() != want[i].String() || got.Type != want[i].Type || got.Last().Ephemeral != want[i].Last().Ephemeral {
				t.Errorf("with %s the screen is:\n%s\nwant:\n%s", cause, got, want[i])
			}
		}
	}
}
