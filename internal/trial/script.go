package trial

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/internal/standin/chat"
	"pegmine/locales"
	"pegmine/render"
)

// Ben's name is as long as Discord allows, and longer once it is escaped.
var (
	ann = actor{id: "9000000000000000001", name: "Ann"}
	ben = actor{id: "9000000000000000002", name: strings.Repeat("W_", 16)}
	cas = actor{id: "9000000000000000003", name: "Cas"}
)

const day = 24 * time.Hour

// opening is one screen with an embed and a picture, which takes every permission that the rest do.
func (s *stage) opening() {
	s.language = locales.English
	s.as(cas).run("settings").press("set board", string(render.BoardPicture))
	s.run("minesweeper", "columns", "100", "rows", "100", "mines", "2000")
	s.run("dig", "cells", "A1").keep("Minesweeper, the largest picture")
}

// script draws the other screens. Its scenes take turns at English and the longest languages.
func (s *stage) script() {
	languages := slices.Concat(s.guide()[:4], []string{locales.English})
	for i, scene := range []func(){s.dailies, s.tournament, s.server, s.challenges, s.codeBreaker, s.coop, s.records, s.fullest, s.admin, s.minesweeper} {
		s.language = languages[i%len(languages)]
		s.as(ann)
		scene()
	}
	// The walk must not try "set", which would change the player's language.
	s.as(ann).run("settings").keep("settings").press("set clues", string(render.ClueContrast)).keep("settings, changed")
	s.run("privacy").keep("privacy").press("forget").keep("privacy, asking to delete")
	erase := s.find("erase")
	s.shown[erase.route()] = true // it would leave the walk nothing to show
	s.walk()
	s.as(ann).use(erase).keep("privacy, deleted")
}

// walk presses one control of each route that the script has not shown, so a new screen needs no scene.
func (s *stage) walk() {
	for s.err == nil {
		routes := slices.DeleteFunc(slices.Sorted(maps.Keys(s.offered)), func(route string) bool { return s.shown[route] || s.offered[route].onBoard() })
		if len(routes) == 0 {
			return
		}
		c := s.offered[routes[0]]
		s.actor, s.shown[c.route()] = c.actor, true
		if answer := s.use(c).last; answer.Type != discordgo.InteractionResponseModal && !answer.isNotice() {
			s.keep("the answer to the control " + c.route())
		}
	}
}

// keepLongest draws a screen in every language, and keeps the longest. It returns the languages, longest first.
func (s *stage) keepLongest(name string, draw func()) (languages []string) {
	defer func(language string) { s.language = language }(s.language)
	lengths := map[string]int{}
	for _, l := range locales.Languages() {
		s.language = l.Tag
		draw()
		languages, lengths[l.Tag] = append(languages, l.Tag), utf8.RuneCount(s.last.encoded())
	}
	slices.SortStableFunc(languages, func(a, b string) int { return cmp.Compare(lengths[b], lengths[a]) })
	s.language = languages[0]
	draw()
	s.keep(name)
	return languages
}

func (s *stage) guide() (longest []string) {
	s.as(ann).run("help").keep("help")
	for _, game := range []string{"codebreaker", "minesweeper"} {
		s.keepLongest("rules of "+game, func() { s.run("rules", "game", game) })
	}
	return s.keepLongest("the list of commands", func() { s.run("help").press("commands") })
}

// game is the one whose board is the latest answer.
func (s *stage) game() chat.ID {
	return player.ControlOf(chat.Component{CustomID: s.find("type").customID}).Subject()
}

// code peeks at the secret, and gives a wrong row that earns a full clue.
func (s *stage) code() (right, near string) {
	g, err := player.Peek(s.ctx, s.secrets, s.game())
	if s.fail(err); err != nil {
		return "", ""
	}
	code := g.Code()
	wrong := slices.Concat(code[1:], code[:1])
	if slices.Equal(wrong, code) {
		wrong[0] = code[0]%2 + codebreaker.Peg(1)
	}
	return code.String(), wrong.String()
}

// winCode wins the latest board after some wrong rows.
func (s *stage) winCode(misses int) *stage {
	right, near := s.code()
	for range misses {
		s.run("guess", "pegs", near)
	}
	return s.run("guess", "pegs", right)
}

func (s *stage) field() player.Field {
	f, err := player.PeekField(s.ctx, s.secrets, s.game())
	s.fail(err)
	return f
}

// winField wins the latest board, which must be small.
func (s *stage) winField() *stage {
	return s.run("dig", "cells", player.Names(s.field().Safe...))
}

func (s *stage) loseField() *stage {
	mines := s.field().Mines
	return s.run("dig", "cells", player.Names(mines[:min(1, len(mines))]...))
}

func (s *stage) hint() *stage { return s.press("menu").press("hint where") }

func (s *stage) codeBreaker() {
	s.run("codebreaker", "level", "medium").keep("Code Breaker, new")
	_, near := s.code()
	s.run("guess", "pegs", "?").keep("a refusal")
	s.run("guess", "pegs", near).press("peg").keep("Code Breaker, running")
	s.press("copy").keep("Code Breaker, copying a row").press("back")
	s.press("menu").keep("Code Breaker, paused").press("hint where").keep("Code Breaker, hinted")
	s.press("menu").press("quit").keep("asking to give up")
	s.run("codebreaker", "level", "hard").keep("asking to replace a game").press("resume")
	s.winCode(1).keep("Code Breaker, won").press("review").keep("Code Breaker, review")
	s.run("codebreaker", "level", "medium")
	_, near = s.code()
	s.run("guess", "pegs", near).press("menu").press("quit").press("resign").keep("Code Breaker, lost")
	for misses := range 8 { // for the chart
		s.run("codebreaker", "level", "medium").winCode(1 + misses%4)
	}
}

func (s *stage) minesweeper() {
	s.run("minesweeper", "level", "beginner").keep("Minesweeper, new")
	s.run("dig", "cells", "E5").keep("Minesweeper, running")
	s.press("menu").keep("Minesweeper, paused").press("hint where").keep("Minesweeper, hinted")
	s.winField().keep("Minesweeper, won")
	s.run("minesweeper", "level", "expert").run("dig", "cells", "E5").press("move").keep("Minesweeper, moving the buttons").press("back")
	s.loseField().keep("Minesweeper, lost").press("review").keep("Minesweeper, review")
	s.press("review replay").keep("Minesweeper, replay")
	s.run("history", "game", "minesweeper").press("open").keep("history, a game").press("practice").keep("practice")
}

// fullest draws the boards that come nearest to Discord's limits, in their wordiest styles.
func (s *stage) fullest() {
	s.as(ben).run("settings").press("set pegs", string(render.PegMarks)).press("set board", string(render.BoardEmoji))
	for _, pegs := range []string{"4", "7"} {
		name := "Code Breaker, the fullest board of " + pegs + " pegs"
		s.run("codebreaker", "pegs", pegs, "colours", "10", "rows", "20", "repeats", pegs)
		_, near := s.code()
		stale := s.find("peg") // which only draws the board again
		for range 19 {
			s.run("guess", "pegs", near)
		}
		s.hint().press("hint move").keepLongest(name, func() { s.use(stale) })
		s.run("guess", "pegs", near).keepLongest(name+", lost", func() { s.use(stale) })
	}

	s.run("minesweeper", "columns", "9", "rows", "12", "mines", "40").run("dig", "cells", "A1")
	// No flag has another beside it, so words cannot make runs.
	field := s.field()
	flags := slices.DeleteFunc(slices.Concat(field.Mines, field.Safe), func(c minesweeper.Cell) bool { return (c.Column+c.Row)%2 == 0 })
	s.run("flag", "cells", player.Names(flags...)).keep("Minesweeper, flagged").hint()
	s.keepLongest("Minesweeper, the fullest board", func() { s.run("minesweeper") })
	s.run("settings").press("set board", string(render.BoardWords))
	s.keepLongest("Minesweeper, the fullest board in words", func() { s.run("minesweeper") })
}

func (s *stage) coop() {
	s.run("coop", "game", "codebreaker", "level", "master-extreme")
	right, near := s.code()
	for row := range 19 {
		s.as([]actor{ben, ann, cas}[row%3]).press("type").submit(near)
	}
	s.keep("co-op Code Breaker, the fullest board").press("type").submit(right).keep("co-op Code Breaker, won")
	s.run("coop", "game", "minesweeper", "level", "hard").keep("co-op Minesweeper, new")
	s.press("type").submit("A1").keep("co-op Minesweeper, running")
}

// dailies ends a week later, when that week has a champion and its puzzles are in the archive.
func (s *stage) dailies() {
	for i, a := range []actor{ann, ben, cas} {
		s.as(a).run("daily", "game", "codebreaker").press("day").winCode(i + 1)
	}
	s.keep("daily, won").press("share").keep("daily, shared")
	s.run("daily", "game", "codebreaker").keep("daily, standings")
	s.as(ann).run("daily", "game", "minesweeper").press("day").press("menu").press("quit").press("resign")
	s.now = s.now.Add(day + 6*time.Hour)
	s.run("daily", "game", "minesweeper").keep("daily, with yesterday's")
	s.now = s.now.Add(7 * day)
}

func (s *stage) tournament() {
	s.run("tournament", "name", strings.Repeat("W_", 30), "game", "codebreaker", "puzzles", "1", "length", "1h").keep("tournament")
	compete, table := s.find("compete"), s.find("table")
	s.use(table).press("cancel").keep("tournament, asking to cancel")
	for i, a := range []actor{ann, ben, cas} {
		s.as(a).use(compete).winCode(i + 1)
	}
	s.keep("tournament, a puzzle won").use(table).keep("tournament, table")
	s.now = s.now.Add(2 * time.Hour)
	s.awaitPost().keep("tournament, podium")
	s.use(table).keep("tournament, final table").press("solution").keep("tournament, a solution")
}

func (s *stage) server() {
	s.run("admin setup", "channel", channelID, "champion-role", roleID).keep("admin, setup")
	s.awaitPost().keep("the first post in a channel")
	s.run("daily", "game", "codebreaker").press("day").winCode(2)
	s.now = s.now.Add(day)
	s.awaitPost().keep("the daily post")
}

func (s *stage) challenges() {
	s.run("challenge race", "game", "codebreaker", "player", ben.id).keep("race, invitation")
	join, refresh := s.find("join"), s.find("refresh")
	s.as(ben).use(join).keep("race, board").winCode(2)
	s.as(ann).use(join).winCode(1).use(refresh).keep("race, result")
	s.press("rematch").as(ben).press("decline").keep("race, declined")

	s.as(ann).run("challenge code", "level", "medium").submit("1234").keep("a set code, invitation")
	refresh = s.find("refresh")
	s.as(cas).press("join").winCode(3)
	s.as(ann).use(refresh).press("attempts").keep("a set code, attempts")
	s.use(refresh).press("close").keep("a challenge, asking to close")
}

func (s *stage) records() {
	s.run("stats", "game", "codebreaker").keep("stats").press("detail", "codebreaker/medium/0").keep("stats, chart")
	s.run("history", "game", "codebreaker").keep("history")
	s.run("leaderboard", "game", "codebreaker", "level", "medium").keep("leaderboard")
	s.run("leaderboard", "by", "points").keep("leaderboard, points")
	s.run("leaderboard", "by", "fame").keep("the hall of fame")
}

func (s *stage) admin() {
	s.run("admin results", "player", cas.id).keep("admin, results")
	s.run("admin strike", "player", cas.id).keep("admin, struck")
	s.run("admin undo", "entry", cas.id).keep("admin, undone")
	s.run("admin season").keep("admin, asking for a season")
}
