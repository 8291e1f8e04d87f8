package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// contentLength is the most that a message's own text holds.
const contentLength = 2000

// Plainer returns what draws the screen to send if Discord refuses this one, or nil
// if there is none. Discord may not say what it objects to, so the screens that
// follow each other leave out the tiles, the picture, the words around the board,
// all decoration, and at last everything but the buttons.
func (s Screen) Plainer(r *Request) func() Screen {
	export := s.File != nil && !strings.HasPrefix(s.File.Type, "image/")
	switch {
	case s.Plain != nil || s.reduced:
		return s.Plain
	case export, s.Board == nil && s.Embed == nil && s.File == nil && len(s.Rows) == 0:
		return nil
	}
	return func() Screen {
		note := "-# " + WordsFor(r).Text("note.plainer")
		var steps []Screen
		if s.File != nil {
			steps = append(steps, s.withoutPicture(note))
		}
		// AutoMod objects to names, and the board has none.
		steps = append(steps, Screen{Content: note, Board: s.Board, File: s.File, Rows: s.Rows}, s.undecorated(note))
		if len(s.Rows) > 0 {
			steps = append(steps, Screen{Rows: labelled(s.Rows)})
		}
		for i := range steps {
			if steps[i].Grid, steps[i].reduced = s.Grid, true; i+1 < len(steps) {
				steps[i].Plain = func() Screen { return steps[i+1] }
			}
		}
		return steps[0]
	}
}

func (s Screen) withoutPicture(note string) Screen {
	return Screen{Content: noted(Lines(s.Content, s.File.AltText), note), Board: withoutImage(s.Board), Embed: withoutImage(s.Embed), Rows: s.Rows}
}

func withoutImage(card *discordgo.MessageEmbed) *discordgo.MessageEmbed {
	if card == nil || card.Title == "" && card.Description == "" && card.Footer == nil && len(card.Fields) == 0 {
		return nil
	}
	bare := *card
	bare.Image, bare.Thumbnail = nil, nil
	return &bare
}

// undecorated is the board as text, and buttons with labels.
func (s Screen) undecorated(note string) Screen {
	var board string
	if s.Board != nil {
		board = s.Board.Description
	}
	if s.File != nil {
		board = Lines(board, s.File.AltText)
	}
	return Screen{Content: noted(board, note), Rows: labelled(s.Rows)}
}

func noted(text, note string) string {
	return Lines(Cut(text, contentLength-Length(note)-1), note)
}

// labelled moves the emoji of buttons into their labels, which take any text, and drops those of selects.
func labelled(rows []Row) []Row {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i] = slices.Clone(rows[i])
		for j, component := range rows[i] {
			switch c := component.(type) {
			case discordgo.Button:
				if c.Emoji != nil {
					c.Label, c.Emoji = cmp.Or(c.Label, c.Emoji.Name), nil
				}
				rows[i][j] = c
			case discordgo.SelectMenu:
				c.Options = slices.Clone(c.Options)
				for k := range c.Options {
					c.Options[k].Emoji = nil
				}
				rows[i][j] = c
			}
		}
	}
	return rows
}
