package together

import (
	"cmp"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// maxEntrants is how many can play one challenge.
const maxEntrants = 25

// match is a challenge as everybody may see it. It never draws the secret.
type match struct {
	*store.Round
	// style is that of the public message, which must not change with each press.
	style    render.Style
	puzzle   *puzzle.Puzzle
	hostName string
	entrants []store.Entrant
}

func (c challenge) load(tx *store.Tx, r *chat.Request, id store.ID) (*match, error) {
	round, err := tx.Round(id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, chat.Refuse("refuse.gone", locales.Vars{"Command": r.Slash("help")})
	case err != nil:
		return nil, err
	case round.Mode == store.Daily || round.Guild != r.Guild:
		return nil, chat.ErrUnknown
	}
	m := &match{Round: round, style: render.Style{Catalogue: locales.For(round.Locale)}}
	if m.puzzle, err = c.Puzzles.Of(round.Board); err != nil {
		return nil, err
	}
	host, err := tx.Profile(round.Host, round.Guild)
	if m.hostName = host.Name; err == nil {
		m.entrants, err = tx.Entrants(round)
	}
	return m, err
}

func (m *match) entered(player store.ID) bool {
	return slices.ContainsFunc(m.entrants, func(e store.Entrant) bool { return e.Player == player })
}

func (m *match) places() int {
	switch {
	case m.Invited == 0:
		return maxEntrants
	case m.Mode == store.SetCode:
		return 1
	}
	return 2
}

func (m *match) somebodyPlays() bool {
	return slices.ContainsFunc(m.entrants, func(e store.Entrant) bool { return e.Status == engine.Running })
}

// over needs no closing once everybody who could play has finished.
func (m *match) over() bool {
	return m.State != store.RoundOpen || len(m.entrants) >= m.places() && !m.somebodyPlays()
}

func (m *match) end(tx *store.Tx, r *chat.Request, state store.RoundState) error {
	if m.over() {
		return nil
	}
	m.State, m.ClosedAt = state, store.MillisOf(r.Now)
	return tx.SaveRound(m.Round)
}

func refuseUninvited(r *chat.Request) error {
	return chat.Refuse("refuse.uninvited", locales.Vars{"Command": r.Slash("challenge race")})
}

// admit refuses a player who may not have a board. One who has a board can always go back to it.
func (m *match) admit(r *chat.Request) error {
	vars := locales.Vars{"Command": r.Slash("challenge race"), "Max": r.Number(maxEntrants)}
	switch {
	case m.entered(r.Player):
		return nil
	case m.Mode == store.SetCode && m.Host == r.Player:
		return chat.Refuse("refuse.setter", nil)
	case m.State != store.RoundOpen:
		return chat.Refuse("refuse.closed", vars)
	case m.Invited != 0 && m.Invited != r.Player && m.Host != r.Player:
		return refuseUninvited(r)
	case len(m.entrants) >= maxEntrants:
		return chat.Refuse("refuse.full", vars)
	}
	return nil
}

// outcome is an entrant's status when the round closed, since a later result must not change its winner.
func (m *match) outcome(e store.Entrant) engine.Status {
	if m.ClosedAt != 0 && e.FinishedAt > m.ClosedAt {
		return engine.Running
	}
	return e.Status
}

var outcomeOrder = []engine.Status{engine.Won, engine.Running, engine.Lost}

// standings gives a line for each entrant, and the winner's name if there is a winner.
func (m *match) standings() (lines []string, winner string) {
	s := m.style
	slices.SortStableFunc(m.entrants, func(a, b store.Entrant) int {
		order := slices.Index(outcomeOrder, m.outcome(a)) - slices.Index(outcomeOrder, m.outcome(b))
		if order != 0 || m.outcome(a) != engine.Won {
			return order
		}
		return cmp.Or(a.Score.Compare(b.Score), cmp.Compare(a.FinishedAt, b.FinishedAt))
	})
	for i, e := range m.entrants {
		place, figure := "⏳", s.Text("match.playing")
		switch outcome := m.outcome(e); {
		case outcome == engine.Won:
			place, figure = puzzle.Place(i+1), puzzle.ScoreText(s, e.Score)
			winner = cmp.Or(winner, puzzle.PlayerName(s, e.Name))
		case outcome == engine.Lost:
			place, figure = "❌", s.Text("match.lost")
		case m.over():
			figure = s.Text("match.unfinished")
		}
		lines = append(lines, puzzle.StandingLine(s, place, e.Name, figure))
	}
	return lines, winner
}

func (m *match) invitation() string {
	vars := locales.Vars{"Host": puzzle.PlayerName(m.style, m.hostName), "Guest": chat.Mention(m.Invited)}
	if m.Invited == 0 {
		return "🏁 " + m.style.Fill("match.invites-all", vars)
	}
	return "🏁 " + m.style.Fill("match.invites", vars)
}

func (m *match) screen() chat.Screen {
	s := m.style
	button := func(route chat.Route, emoji string, label locales.Key) discordgo.Button {
		return chat.Button(route.ID(chat.IDArg(m.ID)), emoji, s.Text(label))
	}
	lines, winner := m.standings()
	tone, state := chat.Neutral, s.Text("match.how."+locales.Key(m.Mode))
	buttons := chat.Row{chat.Primary(button(routeJoin, "▶️", "button.play")), button(routeRefresh, "🔄", "button.refresh")}
	if m.Invited != 0 && !m.entered(m.Invited) {
		buttons = append(buttons, button(routeDecline, "", "button.decline"))
	}
	buttons = append(buttons, button(routeClose, "", "button.close"))
	if m.over() {
		tone, state = m.verdict(winner)
		if buttons = (chat.Row{chat.Primary(button(routeRematch, "🔁", "button.rematch"))}); len(m.entrants) > 0 {
			buttons = append(buttons, button(routeJoin, "", "button.my-board"))
		}
	}
	card := chat.Card(tone, chat.Dots(m.puzzle.Emoji+" "+m.puzzle.Title(s, m.Board), s.Text("mode."+locales.Key(m.Mode))),
		append([]string{state + "\n"}, lines...)...)
	chat.AddFooter(card, chat.Dots("👥 "+s.Number(len(m.entrants))+"/"+s.Number(m.places()), m.puzzle.Shape(s, m.Board)), puzzle.PauseLegend(s, lines...))
	return chat.Screen{Content: m.invitation(), Embed: card, Rows: chat.Rows(buttons...)}
}

func (m *match) verdict(winner string) (chat.Tone, string) {
	switch {
	case m.State == store.RoundDeclined:
		return chat.Notice, m.style.Text("match.declined")
	case winner == "":
		return chat.Notice, m.style.Text("match.no-winner")
	}
	return chat.Good, "🏆 " + m.style.Fill("match.winner", locales.Vars{"Name": winner})
}
