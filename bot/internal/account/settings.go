// Package account lets players choose how the bot treats them and their data.
package account

import (
	"cmp"
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine/codebreaker"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

const (
	// routeSet carries a setting's name, a slot and a value.
	routeSet       ui.Route = "set"
	routeSettings  ui.Route = "settings"
	routeLanguages ui.Route = "languages"
)

const (
	settingLanguage = "language"
	settingPrivate  = "private"
	// standard stands for the stored empty string, which a select cannot carry.
	standard = "default"
)

// look is a setting with a few values. Their texts are settings.NAME.VALUE.
type look struct {
	name   string
	values []string
	field  func(*store.Settings) *string
}

var looks = []look{
	{"pegs", []string{standard, string(render.PegMarks), string(render.PegDigits)}, func(s *store.Settings) *string { return &s.Pegs }},
	{"clues", []string{standard, string(render.ClueContrast), string(render.ClueNumbers)}, func(s *store.Settings) *string { return &s.Clues }},
	{
		"board",
		[]string{standard, string(render.BoardEmoji), string(render.BoardPicture), string(render.BoardWords)},
		func(s *store.Settings) *string { return &s.Board },
	},
}

// account holds the handlers.
type account struct {
	core *games.Core
	// policy is the address of the operator's published policy, or empty.
	policy string
}

// Feature declares /settings and /privacy.
func Feature(core *games.Core, policyURL string) ui.Feature {
	a := account{core, policyURL}
	return ui.Feature{
		Commands: []ui.Command{{Name: "settings", Run: a.showing(settingsScreen)}, {Name: "privacy", Run: a.showing(a.privacyScreen)}},
		Routes: map[ui.Route]ui.Handler{
			routeSet: a.set, routeSettings: a.showing(settingsScreen), routeLanguages: a.showing(languagesScreen),
			routePrivacy: a.showing(a.privacyScreen), routeExport: a.export, routeHide: a.hide,
			routeAskToErase: a.showing(askToErase), routeErase: a.erase,
		},
	}
}

// screen needs only the player's settings.
type screen func(ui.Words, store.Settings) ui.Screen

// showing answers in private.
func (a account) showing(draw screen) ui.Handler {
	return func(ctx context.Context, r *ui.Request) (ui.Reply, error) {
		return show(r, draw, a.core.LoadProfile(ctx, r.Call))
	}
}

// show answers with a screen, unless the core returned an error.
func show(r *ui.Request, draw screen, err error) (ui.Reply, error) {
	if err != nil {
		return ui.Reply{}, err
	}
	return r.Origin.Show(ui.WordsFor(r).WithTiles(func(w ui.Words) ui.Screen { return draw(w, r.Profile.Settings) }), true), nil
}

func (a account) set(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	name, value := r.Args.Text(0), r.Args.Text(2)
	stored := value
	if value == standard {
		stored = ""
	}
	err := a.core.ChangeSettings(ctx, r.Call, func(s *store.Settings) error {
		switch i := slices.IndexFunc(looks, func(l look) bool { return l.name == name }); {
		case i >= 0 && slices.Contains(looks[i].values, value):
			*looks[i].field(s) = stored
		case name == settingLanguage && (value == standard || locales.For(value).Tag == value):
			s.Language = stored
		case name == settingPrivate:
			s.Private = r.Args.Bool(2)
		default:
			return ui.ErrUnknown
		}
		return nil
	})
	return show(r, settingsScreen, err)
}

func settingsScreen(w ui.Words, chosen store.Settings) ui.Screen {
	var rows []ui.Row
	for _, l := range looks {
		var options []discordgo.SelectMenuOption
		for _, value := range l.values {
			current := value == cmp.Or(*l.field(&chosen), standard)
			options = append(options, ui.Pick(value, w.Text(locales.Key("settings."+l.name+"."+value)), current))
		}
		rows = append(rows, ui.Select(routeSet.ID(l.name, ""), "", options))
	}
	state, emoji, action := locales.Key("settings.public"), "🔒", locales.Key("button.go-private")
	if chosen.Private {
		state, emoji, action = "settings.private", "👥", "button.go-public"
	}
	card := ui.Card(ui.Neutral, w.Text("settings.title"), w.Text("settings.text"), w.Text(state))
	ui.AddField(card, w.Text("settings.preview"), preview(w.Style))
	return ui.Screen{Embed: card, Rows: append(rows, ui.Row{
		ui.Button(routeLanguages.ID(), "🌐", w.Name),
		ui.Button(routeSet.ID(settingPrivate, "", ui.BoolArg(!chosen.Private)), emoji, w.Text(action)),
	})}
}

func preview(s render.Style) string {
	l, _ := codebreaker.LevelByID("medium") // a standard level
	code, guess := codebreaker.Row{1, 2, 3, 4}, codebreaker.Row{1, 3, 5, 4}
	return s.Row(guess) + "  " + s.Clue(l, codebreaker.Score(code, guess))
}

func languagesScreen(w ui.Words, chosen store.Settings) ui.Screen {
	var options []discordgo.SelectMenuOption
	for _, l := range locales.Languages() {
		options = append(options, ui.Pick(l.Tag, l.Name, l.Tag == chosen.Language))
	}
	var rows []ui.Row
	selects := (len(options) + ui.MaxChoices - 1) / ui.MaxChoices
	for part := range slices.Chunk(options, (len(options)+selects-1)/selects) {
		rows = append(rows, ui.Select(routeSet.ID(settingLanguage, part[0].Value), part[0].Label+" … "+part[len(part)-1].Label, part))
	}
	return ui.Screen{
		Embed: ui.Card(ui.Neutral, "🌐 "+w.Text("settings.language"), w.Text("settings.language.text")),
		Rows: append(rows, ui.Row{
			ui.Unless(chosen.Language == "", ui.Button(routeSet.ID(settingLanguage, "", standard), "", w.Text("settings.language.default"))),
			puzzle.Button(w.Style, routeSettings.ID(), "button.back"),
		}),
	}
}
