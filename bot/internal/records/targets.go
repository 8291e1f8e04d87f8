package records

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// target is what can be struck: one of a player's games, or the player if game is 0.
type target struct{ player, game store.ID }

// value is what a suggestion sends. A player's is their id, as Discord copies it.
func (t target) value() string {
	if t.game == 0 {
		return fmt.Sprint(t.player)
	}
	return fmt.Sprintf("%d/%d", t.player, t.game)
}

type candidate struct {
	target
	label string
}

// candidates are what an option can name.
type candidates []candidate

// toldApart adds the player's id to each label that another has too.
func (all candidates) toldApart() candidates {
	folded, count := make([]string, len(all)), map[string]int{}
	for i, c := range all {
		folded[i] = locales.Fold(c.label)
		count[folded[i]]++
	}
	for i, c := range all {
		if count[folded[i]] > 1 {
			all[i].label = ui.Dots(c.label, fmt.Sprint(c.player))
		}
	}
	return all
}

// matching lists those that the text names by value, by mention or by a part of their label.
func (all candidates) matching(text string) candidates {
	text = locales.Fold(strings.TrimSpace(text))
	value, part := strings.Trim(text, "<@!>"), strings.TrimPrefix(text, "@")
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
		return c.value() != value && !strings.Contains(locales.Fold(c.label), part)
	})
}

// choose is the one candidate that an option names. A part of a label is not
// enough, as it could strike the wrong player.
func (all candidates) choose(r *ui.Request, option string) (target, error) {
	text := strings.TrimSpace(r.String(option))
	if i := slices.IndexFunc(all, func(c candidate) bool { return c.value() == strings.Trim(text, "<@!>") }); i >= 0 {
		return all[i].target, nil
	}
	named := slices.DeleteFunc(all, func(c candidate) bool {
		return locales.Fold(ui.Cut(c.label, ui.ChoiceLength)) != locales.Fold(strings.TrimPrefix(text, "@"))
	})
	if len(named) != 1 {
		return target{}, ui.Refuse("refuse.pick", locales.Vars{"Piece": render.Quote(text), "Option": ui.WordsFor(r).OptionName(option)})
	}
	return named[0].target, nil
}

func (a admin) suggesting(list func(*store.Tx, *ui.Request) (candidates, error)) ui.Handler {
	return func(ctx context.Context, r *ui.Request) (ui.Reply, error) {
		all, err := games.Read(ctx, a.Core, r.Call, func(tx *store.Tx) (candidates, error) { return list(tx, r) })
		all = all.matching(r.String(r.Focused()))
		var suggestions []ui.Suggestion
		for _, c := range all[:min(len(all), ui.MaxChoices)] {
			suggestions = append(suggestions, ui.Offer(c.label, c.value()))
		}
		return ui.Suggest(suggestions...), err
	}
}

func plainName(r *ui.Request, m store.Member) string {
	return cmp.Or(m.Name, ui.WordsFor(r).Text("player.unknown"))
}

func players(tx *store.Tx, r *ui.Request) (candidates, error) {
	members, err := tx.Members(r.Guild)
	all := make(candidates, len(members))
	for i, m := range members {
		all[i] = candidate{target{player: m.Player}, plainName(r, m)}
	}
	return all.toldApart(), err
}

func choosePlayer(tx *store.Tx, r *ui.Request) (target, error) {
	// An id is taken as it is: a player who hides is on no list, and can still be struck.
	if id := ui.Snowflake(strings.Trim(r.String(optionPlayer), " <@!>")); id != 0 {
		if profile, err := tx.Profile(id, r.Guild); err != nil || profile.Name != "" {
			return target{player: id}, err
		}
	}
	all, err := players(tx, r)
	if err != nil {
		return target{}, err
	}
	return all.choose(r, optionPlayer)
}

func (a admin) chosenResults(tx *store.Tx, r *ui.Request) (candidates, error) {
	t, err := choosePlayer(tx, r)
	if err != nil {
		return nil, err
	}
	return a.results(tx, r, t.player)
}

// results lists a player's wins, with their best of each board first, since
// those are the ones on show.
func (a admin) results(tx *store.Tx, r *ui.Request, player store.ID) (candidates, error) {
	wins, err := tx.BestWins(r.Guild, player, games.MaxOffered)
	all := make(candidates, len(wins))
	for i, win := range wins {
		all[i] = candidate{target{player, win.Game}, a.resultLabel(ui.WordsFor(r).Style, win)}
	}
	return all, err
}

func (a admin) strikes(tx *store.Tx, r *ui.Request) (candidates, error) {
	strikes, err := tx.Strikes(r.Guild)
	all := make(candidates, len(strikes))
	for i, s := range strikes {
		all[i] = candidate{target{s.Player, s.Result.Game}, plainName(r, s.Member)}
		if s.Result.Game != 0 {
			all[i].label = ui.Dots(all[i].label, a.resultLabel(ui.WordsFor(r).Style, s.Result))
		}
	}
	return all.toldApart(), err
}

func (a admin) resultLabel(s render.Style, result store.Result) string {
	var title string
	if p, err := a.Puzzles.Of(result.Board); err == nil {
		title = p.Title(s, result.Board)
	}
	return ui.Dots(title, puzzle.ScoreText(s, result.Score), ui.ISODate(result.FinishedAt.Time()))
}
