package ui

import (
	"errors"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
)

// refusal tells a player what was wrong and what would work.
type refusal struct {
	key  locales.Key
	vars locales.Vars
}

// Refuse makes a refusal. vars may be nil.
func Refuse(key locales.Key, vars locales.Vars) error { return &refusal{key, vars} }

// RefusePick refuses the text of an option that had to be one of its suggestions.
func RefusePick(r *Request, option string) error {
	return Refuse("refuse.pick", locales.Vars{"Piece": render.Quote(r.String(option)), "Option": WordsFor(r).OptionName(option)})
}

func (r *refusal) Error() string { return "refused: " + string(r.key) }

// refusals gives each of the core's its text, and the command that the text offers.
var refusals = map[error]struct {
	key     locales.Key
	command string
}{
	ErrUnknown:             {"error.unknown", "help"},
	games.Impossible:       {"error.unknown", "help"},
	games.Gone:             {"refuse.gone", "help"},
	games.NotHost:          {key: "refuse.host"},
	games.NotManager:       {key: "refuse.manager"},
	games.Erased:           {key: "refuse.erased"},
	games.OwnGuest:         {key: "refuse.self"},
	games.OwnCode:          {key: "refuse.setter"},
	games.NotGuest:         {key: "refuse.decline"},
	games.NotSetter:        {key: "refuse.attempts"},
	games.Closed:           {"refuse.closed", "challenge race"},
	games.Full:             {"refuse.full", "challenge race"},
	games.Uninvited:        {"refuse.uninvited", "challenge race"},
	games.Occupied:         {key: "refuse.occupied"},
	games.TooManyMoves:     {key: "refuse.moves"},
	games.TooLong:          {key: "refuse.review"},
	games.Tried:            {key: "refuse.tried"},
	games.StillCounts:      {key: "refuse.still-counts"},
	games.Sealed:           {key: "refuse.sealed"},
	games.Walkover:         {key: "refuse.walkover"},
	games.Hidden:           {key: "refuse.hidden"},
	games.NotStruck:        {key: "refuse.not-struck"},
	games.NoChannel:        {"refuse.no-channel", "admin setup"},
	games.ExportTooLarge:   {key: "refuse.export"},
	minesweeper.ErrNoBoard: {key: "refuse.no-board"},
}

// Refusal words an error that the player can do something about, and is empty for any other.
func (w Words) Refusal(err error) string {
	if r, ok := errors.AsType[*refusal](err); ok {
		return w.Fill(r.key, r.vars)
	}
	if e, ok := errors.AsType[games.NotOwnerError](err); ok {
		return w.Fill("refuse.stranger", w.start(e.Kind))
	}
	if e, ok := errors.AsType[games.NoGameError](err); ok {
		return w.Fill("refuse.no-game", w.start(e.Kind))
	}
	if e, ok := errors.AsType[games.ElsewhereError](err); ok {
		return w.Fill("refuse.elsewhere", locales.Vars{"Channel": ChannelLink(e.Channel)})
	}
	// A custom level's setting is named as its option is.
	if e, ok := errors.AsType[*engine.RangeError](err); ok {
		return w.Fill("refuse.range", locales.Vars{"Option": w.OptionName(string(e.Setting)), "Min": w.Number(e.Min), "Max": w.Number(e.Max)})
	}
	for known, r := range refusals {
		if errors.Is(err, known) {
			vars := locales.Vars{"Max": w.Number(games.MaxEntrants)}
			if r.command != "" {
				vars["Command"] = w.Slash(r.command)
			}
			return w.Fill(r.key, vars)
		}
	}
	return ""
}

func (w Words) start(kind engine.Kind) locales.Vars {
	if rules.Find(kind) == nil {
		return locales.Vars{"Command": w.Slash("help")}
	}
	return locales.Vars{"Command": w.Slash(string(kind))}
}

// Refused reports whether an error came from Refuse.
func Refused(err error) bool {
	_, ok := errors.AsType[*refusal](err)
	return ok
}
