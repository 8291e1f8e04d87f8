// Package account lets players choose how the bot treats them and their data.
package account

import (
	"cmp"
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine/codebreaker"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

const (
	// routeSet carries a setting's name, a slot and a value.
	routeSet       chat.Route = "set"
	routeSettings  chat.Route = "settings"
	routeLanguages chat.Route = "languages"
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

// Settings declares /settings.
func Settings() chat.Feature {
	return chat.Feature{
		Commands: []chat.Command{{Name: "settings", Run: showing(settingsScreen)}},
		Routes: map[chat.Route]chat.Handler{
			routeSet: set, routeSettings: showing(settingsScreen), routeLanguages: showing(languagesScreen),
		},
	}
}

// showing answers in private with a screen that needs only the player's profile.
func showing(screen func(*chat.Request) chat.Screen) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		if err := r.LoadProfile(ctx); err != nil {
			return chat.Reply{}, err
		}
		return r.Show(screen(r), true), nil
	}
}

// save changes the player's settings, which the reply then follows.
func save(ctx context.Context, r *chat.Request, change func(*store.Settings) error) error {
	var profile store.Profile
	err := r.Update(ctx, func(tx *store.Tx) error {
		profile = r.Profile
		if err := change(&profile.Settings); err != nil {
			return err
		}
		return tx.SaveSettings(r.Player, profile.Settings)
	})
	if err == nil {
		r.Adopt(profile)
	}
	return err
}

func set(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	name, value := r.Args.Text(0), r.Args.Text(2)
	stored := value
	if value == standard {
		stored = ""
	}
	err := save(ctx, r, func(s *store.Settings) error {
		switch i := slices.IndexFunc(looks, func(l look) bool { return l.name == name }); {
		case i >= 0 && slices.Contains(looks[i].values, value):
			*looks[i].field(s) = stored
		case name == settingLanguage && (value == standard || locales.For(value).Tag == value):
			s.Language = stored
		case name == settingPrivate:
			s.Private = r.Args.Bool(2)
		default:
			return chat.ErrUnknown
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return r.Show(settingsScreen(r), true), nil
}

func settingsScreen(r *chat.Request) chat.Screen {
	var rows []chat.Row
	for _, l := range looks {
		var options []discordgo.SelectMenuOption
		for _, value := range l.values {
			chosen := value == cmp.Or(*l.field(&r.Profile.Settings), standard)
			options = append(options, chat.Pick(value, r.Text(locales.Key("settings."+l.name+"."+value)), chosen))
		}
		rows = append(rows, chat.Select(routeSet.ID(l.name, ""), "", options))
	}
	state, emoji, action := locales.Key("settings.public"), "🔒", locales.Key("button.go-private")
	if r.Profile.Private {
		state, emoji, action = "settings.private", "👥", "button.go-public"
	}
	card := chat.Card(chat.Neutral, r.Text("settings.title"), r.Text("settings.text"), r.Text(state))
	chat.AddField(card, r.Text("settings.preview"), preview(r.Style))
	return chat.Screen{Embed: card, Rows: append(rows, chat.Row{
		chat.Button(routeLanguages.ID(), "🌐", r.Catalogue.Name),
		chat.Button(routeSet.ID(settingPrivate, "", chat.BoolArg(!r.Profile.Private)), emoji, r.Text(action)),
	})}
}

func preview(s render.Style) string {
	l, _ := codebreaker.LevelByID("medium") // a standard level
	code, guess := codebreaker.Row{1, 2, 3, 4}, codebreaker.Row{1, 3, 5, 4}
	return s.Row(guess) + "  " + s.Clue(l, codebreaker.Score(code, guess))
}

func languagesScreen(r *chat.Request) chat.Screen {
	var options []discordgo.SelectMenuOption
	for _, l := range locales.Languages() {
		options = append(options, chat.Pick(l.Tag, l.Name, l.Tag == r.Profile.Language))
	}
	var rows []chat.Row
	selects := (len(options) + chat.MaxChoices - 1) / chat.MaxChoices
	for part := range slices.Chunk(options, (len(options)+selects-1)/selects) {
		rows = append(rows, chat.Select(routeSet.ID(settingLanguage, part[0].Value), part[0].Label+" … "+part[len(part)-1].Label, part))
	}
	return chat.Screen{
		Embed: chat.Card(chat.Neutral, "🌐 "+r.Text("settings.language"), r.Text("settings.language.text")),
		Rows: append(rows, chat.Row{
			chat.Unless(r.Profile.Language == "", chat.Button(routeSet.ID(settingLanguage, "", standard), "", r.Text("settings.language.default"))),
			puzzle.Tool(r.Style, routeSettings.ID(), "button.back"),
		}),
	}
}
