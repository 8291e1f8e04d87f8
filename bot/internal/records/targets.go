package records

import (
	"cmp"
	"context"
	"errors"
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
// One who has deleted their data is player 0, with their mark for the game.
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
		return target{}, ui.RefusePick(r, option)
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

// sharedOffered is how many of a player's latest shared games come before their best wins.
const sharedOffered = 10

// results lists what does a player good in the server. Their latest shared games and
// their best wins of each board come first, since those are the ones on show.
func (a admin) results(tx *store.Tx, r *ui.Request, player store.ID) (all candidates, _ error) {
	if profile, err := tx.Profile(player, r.Guild); err != nil || profile.Hidden && player != r.Player {
		return nil, cmp.Or[error](err, games.Hidden)
	}
	wins, winsErr := tx.BestWins(r.Guild, player, games.MaxOffered)
	recent, err := tx.Find(store.Search{Player: player, Guild: r.Guild, Class: store.Shared, Limit: games.MaxOffered})
	var shared []store.Result
	for _, played := range recent {
		if !played.Struck && strikable(played.Result) {
			shared = append(shared, played.Result)
		}
	}
	for _, result := range slices.Insert(shared, min(len(shared), sharedOffered), wins...) {
		all = append(all, candidate{target{player, result.Game}, a.resultLabel(ui.WordsFor(r).Style, result)})
	}
	return all, errors.Join(winsErr, err)
}

// markRange leaves a few characters of a mark, to tell it from another.
const markRange = 1 << 20

func (a admin) strikes(tx *store.Tx, r *ui.Request) (candidates, error) {
	strikes, err := tx.Strikes(r.Guild)
	all := make(candidates, len(strikes))
	for i, s := range strikes {
		all[i] = candidate{target{s.Player, s.Result.Game}, plainName(r, s.Member)}
		if s.Mark != 0 {
			all[i] = candidate{target{game: s.Mark}, ui.Dots(ui.WordsFor(r).Text("admin.deleted"), ui.IDArg(s.Mark%markRange))}
		}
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
	if result.Class == store.Shared {
		title = ui.Dots(s.Text("class.shared"), title)
	}
	return ui.Dots(title, puzzle.Compared(s, result.Compared(), nil), ui.ISODate(result.FinishedAt.Time()))
}
