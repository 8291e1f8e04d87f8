package ui

import (
	"cmp"
	"strings"

	"pegmine/internal/tile"
	"pegmine/locales"
	"pegmine/render"
)

// Words write for one player.
type Words struct {
	render.Style
	// discord is the language of their Discord, which names the commands.
	discord string
	tiles   *tile.Set
}

// WordsFor follows the player's settings once the core has read them, and their
// Discord's language until then.
func WordsFor(r *Request) Words {
	w := Words{discord: r.Language, tiles: r.Tiles}
	var language string
	if p := r.Profile; p != nil {
		language, w.Pegs, w.Clues, w.Board = p.Language, render.PegStyle(p.Pegs), render.ClueStyle(p.Clues), render.BoardStyle(p.Board)
	}
	w.Catalogue = locales.For(cmp.Or(language, r.Language))
	return w
}

// WordsIn write for a whole channel.
func WordsIn(language string) Words {
	return Words{Style: render.Style{Catalogue: locales.For(language)}, discord: language}
}

// WithTiles is the only way to tiles. It keeps draw, so that the same screen can
// go out in Unicode if Discord refuses one of them.
func (w Words) WithTiles(draw func(Words) Screen) Screen {
	if w.tiles == nil {
		return draw(w)
	}
	tiled := w
	tiled.Tiles = w.tiles
	screen := draw(tiled)
	screen.Plain = func() Screen { return draw(w) }
	return screen
}

// Slash writes a command as the player's Discord shows it.
func (w Words) Slash(path string) string {
	names := locales.For(w.discord)
	text := names.Text(nameKey(path))
	if parent, _, nested := strings.Cut(path, " "); nested {
		text = names.Text(nameKey(parent)) + " " + text
	}
	return "`/" + text + "`"
}

// OptionName writes an option as Slash writes a command.
func (w Words) OptionName(name string) string {
	return "`" + locales.For(w.discord).Text(optionKey(name)) + "`"
}
