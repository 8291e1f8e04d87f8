// Package hosting is a server's own puzzle life: its settings, the daily post, the
// champion's role and tournaments, and what the bot does for them unprompted.
package hosting

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/ui"
	"pegmine/internal/discord/invite"
	"pegmine/internal/games"
	"pegmine/internal/terms"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// routeUnset carries the option whose setting to clear.
const routeUnset ui.Route = "unset"

const (
	optionZone     = "time-zone"
	optionChannel  = "channel"
	optionLanguage = "language"
	optionConfined = "private-elsewhere"
	optionRole     = "champion-role"
)

// Host has the handlers, and does the errands.
type Host struct {
	play.Handlers
	Discord Discord
}

// Feature declares /tournament, and the buttons of the settings and the posts.
func (h Host) Feature() ui.Feature {
	return ui.Feature{
		Commands: []ui.Command{h.tournamentCommand()},
		Routes: map[ui.Route]ui.Handler{
			routeUnset: h.unset, play.BulletinRoute: h.postBulletin,
			routeCard: ui.Managing(h.repost), routeCancel: ui.Managing(h.cancel), routeSolution: h.solution,
			play.CompeteRoute: h.compete, play.TableRoute: h.table,
		},
		Crowded: []ui.Route{play.CompeteRoute, play.TableRoute},
	}
}

// SetupCommand is /admin setup.
func (h Host) SetupCommand() ui.Command {
	text := func(name string, suggest ui.Handler) ui.Option {
		return ui.Option{Name: name, About: "about." + locales.Key(name), Type: discordgo.ApplicationCommandOptionString, Suggest: suggest, MaxLength: ui.ChoiceLength}
	}
	return ui.Command{Name: "setup", Run: ui.Managing(h.setup), Options: []ui.Option{
		text(optionZone, suggestZones),
		{
			Name: optionChannel, About: "about.channel", Type: discordgo.ApplicationCommandOptionChannel,
			ChannelTypes: []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews},
		},
		text(optionLanguage, suggestLanguages),
		ui.Switch(optionConfined, "about.private-elsewhere"),
		{Name: optionRole, About: "about.champion-role", Type: discordgo.ApplicationCommandOptionRole},
	}}
}

// languages lists those whose tag or name is the text, or else those whose names hold it.
func languages(text string) []locales.Language {
	typed := locales.Fold(strings.TrimSpace(text))
	names := func(l locales.Language) []string {
		return []string{locales.Fold(l.Name), locales.Fold(l.Tag)}
	}
	if exact := slices.DeleteFunc(locales.Languages(), func(l locales.Language) bool { return !slices.Contains(names(l), typed) }); len(exact) > 0 {
		return exact
	}
	return slices.DeleteFunc(locales.Languages(), func(l locales.Language) bool { return !strings.Contains(strings.Join(names(l), " "), typed) })
}

func suggestLanguages(_ context.Context, r *ui.Request) (ui.Reply, error) {
	var all []ui.Suggestion
	for _, l := range languages(r.String(optionLanguage)) {
		all = append(all, ui.Offer(l.Name, l.Tag))
	}
	return ui.Suggest(all[:min(len(all), ui.MaxChoices)]...), nil
}

func readChange(r *ui.Request) (c games.SetupChange, _ error) {
	c.Confined = r.Bool(optionConfined)
	if text := r.String(optionZone); text != "" {
		zone, ok := readZone(text)
		if c.Zone = &zone; !ok {
			return c, ui.RefusePick(r, optionZone)
		}
	}
	if text := r.String(optionLanguage); text != "" {
		named := languages(text)
		if len(named) != 1 {
			return c, ui.RefusePick(r, optionLanguage)
		}
		c.Language = &named[0].Tag
	}
	if channel := r.ChannelOption(optionChannel); channel != 0 {
		c.Channel = &channel
	}
	switch role := r.RoleOption(optionRole); {
	case role.ID == 0:
	case !r.MayManageRoles:
		return c, ui.Refuse("refuse.role.manager", nil)
	case role.Managed || role.Everyone:
		return c, ui.Refuse("refuse.role.managed", nil)
	case role.Grants:
		return c, ui.Refuse(problemKey(terms.RoleGrants), nil)
	default:
		c.Role = &role.ID
	}
	return c, nil
}

func (h Host) setup(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	current, err := h.Core.Setup(ctx, r.Call)
	if err != nil {
		return ui.Reply{}, err
	}
	switch change, err := readChange(r); {
	case err != nil:
		return ui.Reply{}, err
	case change == games.SetupChange{}:
		return ui.Post(setupScreen(r, current), true), nil
	case change.Channel == nil:
		return h.configure(ctx, r, change)
	default:
		return ui.NoMessage.Later(true, func(ctx context.Context) (ui.Reply, error) {
			language := *cmp.Or(change.Language, new(cmp.Or(current.Language, ui.WordsFor(r).Tag)))
			if err := h.greet(ctx, r, *change.Channel, language); err != nil {
				return ui.Reply{}, err
			}
			return h.configure(ctx, r, change)
		}), nil
	}
}

// greet tests a channel with a first post.
func (h Host) greet(ctx context.Context, r *ui.Request, channel store.ID, language string) error {
	if h.Discord == nil {
		return ui.ErrUnknown
	}
	s := render.Style{Catalogue: locales.For(language)}
	greeting := ui.Screen{Embed: ui.Card(ui.Neutral, "📅 "+s.Text("mode.daily"), s.Text("post.greeting")), Rows: []ui.Row{h.playButtons(s, 0)}}
	problem, err := h.Discord.Try(ctx, r.Guild, channel, ui.IDArg(r.Key), message(greeting))
	switch {
	case err != nil:
		return ui.Refuse("refuse.channel.unsure", nil)
	case problem != "":
		return ui.Refuse(problemKey(problem), problemVars(r, channel))
	}
	return nil
}

func problemKey(p terms.Problem) locales.Key { return "problem." + locales.Key(p) }

func problemVars(r *ui.Request, channel store.ID) locales.Vars {
	link := invite.Server(r.AppID, strconv.FormatInt(int64(r.Guild), 10), true)
	return locales.Vars{"Channel": ui.ChannelLink(channel), "Link": "<" + link + ">"}
}

func (h Host) configure(ctx context.Context, r *ui.Request, change games.SetupChange) (ui.Reply, error) {
	s, err := h.Core.Configure(ctx, r.Call, change)
	return r.Origin.Show(setupScreen(r, s), true), err
}

func (h Host) unset(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	switch option := r.Args.Text(0); {
	case option == optionChannel:
		return h.configure(ctx, r, games.SetupChange{Channel: new(store.ID)})
	case option != optionRole:
		return ui.Reply{}, ui.ErrUnknown
	case r.Manager && !r.MayManageRoles:
		return ui.Reply{}, ui.Refuse("refuse.role.manager", nil)
	}
	return h.configure(ctx, r, games.SetupChange{Role: new(store.ID)})
}

func setupScreen(r *ui.Request, s games.Setup) ui.Screen {
	w := ui.WordsFor(r)
	card, buttons := ui.Card(ui.Neutral, "⚙️ "+w.Text("setup.title"), "-# "+w.Fill("setup.text", locales.Vars{"Command": w.Slash("admin setup")})), ui.Row{}
	problem := func(p terms.Problem, option string) string {
		if p == "" {
			return ""
		}
		card.Color = int(ui.Notice)
		return ui.Lines("⚠️ "+w.Fill(problemKey(p), problemVars(r, s.Channel)), w.Fill("setup.stopped", locales.Vars{"Option": w.OptionName(option)}))
	}
	turn := s.Calendar.End(s.Calendar.Day(r.Now))
	ui.AddField(card, "🕛 "+w.Text("setup.zone"), zoneName("", s.Calendar, r.Now), w.Fill("daily.next", locales.Vars{"When": ui.Countdown(turn)}))

	posts, where := w.Text("setup.posts.none"), w.Text("setup.games.anywhere")
	if s.Channel != 0 {
		posts = ui.Lines(ui.Dots(ui.ChannelLink(s.Channel), locales.For(s.Language).Name), problem(s.PostProblem, optionChannel))
		buttons = append(buttons, ui.Button(routeUnset.ID(optionChannel), "🔕", w.Text("button.no-posts")))
	} else if s.Language != "" {
		posts = ui.Lines(posts, "🌐 "+locales.For(s.Language).Name)
	}
	if s.Confined && s.PostProblem != terms.ChannelGone {
		where = ui.Lines(w.Fill("setup.games.confined", locales.Vars{"Channel": ui.ChannelLink(s.Channel)}), "-# "+w.Text("setup.games.until"))
	}
	ui.AddField(card, "📣 "+w.Text("setup.posts"), posts)
	ui.AddField(card, "🎮 "+w.Text("setup.games"), where)

	role := w.Text("setup.role.none")
	if s.Role != 0 {
		role = ui.Lines(fmt.Sprintf("<@&%d>", s.Role), problem(s.RoleProblem, optionRole))
		if s.RoleProblem == "" && r.AppPermissions&(discordgo.PermissionManageRoles|discordgo.PermissionAdministrator) == 0 {
			role = ui.Lines(role, "⚠️ "+w.Fill("problem.no-role", problemVars(r, 0)))
		}
		buttons = append(buttons, ui.Button(routeUnset.ID(optionRole), "👑", w.Text("button.no-role")))
	}
	ui.AddField(card, "👑 "+w.Text("setup.role"), role)
	return ui.Screen{Embed: card, Rows: []ui.Row{buttons}}
}
