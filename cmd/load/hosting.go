package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"pegmine/cmd/load/internal/drive"
	"pegmine/cmd/load/internal/stock"
	"pegmine/engine"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/terms"
	"pegmine/locales"
	"pegmine/store"
)

// globalLimit is how many requests a second Discord takes from a bot.
const globalLimit = 50

// rewrite changes a subject's database while its bot is stopped, since a file takes one writer.
func (b *bench) rewrite(ctx context.Context, s *subject, change func(*store.Store) error) error {
	s.db.SetMaxIdleConns(0)
	defer s.db.SetMaxIdleConns(2)
	if err := s.Bot.Stop(); err != nil {
		return err
	}
	db, err := store.Open(ctx, store.Options{Database: s.database.Name})
	if err != nil {
		return err
	}
	if err = errors.Join(change(db), db.Close()); err != nil {
		return err
	}
	return b.startBot(ctx, s)
}

// hostingPlace is a server's channel for the posts.
func hostingPlace(i int) standin.Place {
	id := 700e15 + chat.ID(i)*stock.PlayerGap
	return standin.Place{GuildID: id, ChannelID: id + 1}
}

// addHost stores a server whose last post was yesterday's, with a podium for the next.
func addHost(tx *store.Tx, place standin.Place, now time.Time) error {
	guild, yesterday := store.ID(place.GuildID), store.DayOf(now)-1
	err := tx.SaveServer(store.Server{
		Guild: guild, Channel: store.ID(place.ChannelID), Language: locales.English, PostedDay: yesterday, PlayedAt: store.MillisOf(now),
	})
	for i := range 3 {
		r := store.Result{Player: guild + store.ID(2+i), Game: guild + store.ID(5+i), Guild: guild, Won: true, Points: 10 - i, FinishedAt: store.MillisOf(yesterday.Start())}
		r.Kind = engine.CodeBreaker
		err = errors.Join(err, tx.SaveName(r.Player, guild, fmt.Sprint("winner", i)), tx.CountDailyIn(guild, r.Player, r.Kind, yesterday), tx.ScoreDaily(r, yesterday))
	}
	return err
}

// addHosts returns when their posts fall due, which leaves the bot some time to start.
func (b *bench) addHosts(ctx context.Context, s *subject, servers int) (turn time.Time, _ error) {
	err := b.rewrite(ctx, s, func(db *store.Store) error {
		for i := range servers {
			s.discord.Client(standin.User{ID: standin.OwnerID}, hostingPlace(i))
			if err := db.Update(ctx, 0, 0, func(tx *store.Tx) error { return addHost(tx, hostingPlace(i), time.Now()) }); err != nil {
				return err
			}
		}
		turn = time.Now().Add(b.Length / 3)
		return db.Update(ctx, 0, 0, func(tx *store.Tx) (err error) {
			for i := 0; err == nil && i < servers; i++ {
				err = tx.Schedule(store.Task{Guild: store.ID(hostingPlace(i).GuildID), Chore: terms.DayPost}, turn)
			}
			return err
		})
	})
	return turn, err
}

// posts has five servers for each player.
func (b *bench) posts(ctx context.Context) error {
	servers := 5 * b.Players
	least := time.Duration(servers) * time.Second / globalLimit
	s, err := b.warmed(ctx, tileMix, b.Players)
	if err != nil {
		return err
	}
	calm, err := s.Offer(ctx, b.Rate, b.Length)
	if err != nil {
		return err
	}
	turn, err := b.addHosts(ctx, s, servers)
	if err != nil {
		return err
	}
	// These presses warm the restarted bot.
	if _, err := s.Offer(ctx, b.Rate, time.Until(turn)); err != nil {
		return err
	}
	time.Sleep(time.Until(turn))

	var busy drive.Result
	var both errgroup.Group
	both.Go(func() (err error) {
		busy, err = s.Offer(ctx, b.Rate, least)
		return err
	})
	for i := 0; i < servers && ctx.Err() == nil && time.Since(turn) < 2*least+time.Minute; {
		if len(s.discord.Posts(hostingPlace(i).ChannelID)) > 0 {
			i++
		} else {
			time.Sleep(10 * time.Millisecond)
		}
	}
	took := time.Since(turn)
	if err := both.Wait(); err != nil {
		return err
	}
	for i := range servers {
		if n := len(s.discord.Posts(hostingPlace(i).ChannelID)); n != 1 {
			return fmt.Errorf("after %v, server %d has %d posts", took, i, n)
		}
	}
	b.heading()
	err = errors.Join(b.row("before the turn", s, calm), b.row("while posting", s, busy))
	b.target(took.Seconds() <= least.Seconds()*sameWithin, "%d servers had one post each after %.1f s, where the global limit allows %.1f s, with %d answers of 429",
		servers, took.Seconds(), least.Seconds(), s.discord.Invalid().RateLimited)
	b.target(prompt(busy), "the p99 was %s before and %s meanwhile", milliseconds(calm.Latency(0.99)), milliseconds(busy.Latency(0.99)))
	return err
}

// entrant plays a tournament's puzzles from its card, and after some of them looks for their place.
type entrant struct {
	*player.Routine
	card        chat.Message
	play, place string
	finished    int
}

const placeSeeking = 0.3

func (p *entrant) Next(ctx context.Context) (player.Step, error) {
	switch {
	case p.Game() != 0:
		return p.Routine.Next(ctx)
	case rand.Float64() < placeSeeking:
		return player.Step{Action: standin.ForgePress(p.card, p.place)}, nil
	}
	return player.Step{Action: standin.ForgePress(p.card, p.play)}, nil
}

func (p *entrant) Saw(reply standin.Reply, outcome player.Outcome) {
	playing := p.Game() != 0
	if p.Routine.Saw(reply, outcome); playing && p.Game() == 0 && outcome == player.Shown {
		p.finished++
	}
}

// organise starts a tournament. A lean stand-in keeps only the bot's own posts, so the
// greeting of a new channel is made its card, which the bot then has to keep up to date.
func (b *bench) organise(ctx context.Context, s *subject, place standin.Place) (e entrant, _ error) {
	manager := s.discord.Client(standin.User{Permissions: chat.Member | chat.ManageGuild}, place)
	_, greetErr := manager.Do(ctx, standin.Run("admin setup", standin.Args{"channel": place.ChannelID.String()}))
	reply, err := manager.Do(ctx, standin.Run("tournament", standin.Args{"name": "Load", "game": "codebreaker", "level": "hard", "puzzles": "10", "length": "1d"}))
	play, hasPlay := player.Find(reply.Message, "compete")
	table, hasTable := player.Find(reply.Message, "table")
	posts := s.discord.Posts(place.ChannelID)
	if !hasPlay || !hasTable || len(posts) != 1 {
		return e, errors.Join(greetErr, err, fmt.Errorf("no tournament began:\n%s", player.Describe(reply.Message)))
	}
	e.card, e.play, e.place = posts[0], play.CustomID, table.CustomID
	return e, b.rewrite(ctx, s, func(db *store.Store) error {
		return db.Update(ctx, 0, 0, func(tx *store.Tx) error {
			return tx.MoveCard(store.ID(play.Subject()), store.ID(place.ChannelID), store.ID(e.card.ID))
		})
	})
}

// tournament has five entrants for every two players, all in one server.
func (b *bench) tournament(ctx context.Context) error {
	s, err := b.pegmine(ctx, tileMix, 0)
	if err != nil {
		return err
	}
	place := hostingPlace(0)
	model, err := b.organise(ctx, s, place)
	if err != nil {
		return err
	}
	for i := range b.Players * 5 / 2 {
		e := model
		habit := player.Habit{Kind: engine.CodeBreaker, Level: "hard", Typed: typed}
		e.Routine = player.NewRoutine(s.discord.Client(s.client(i).User(), place), habit, s.db, uint64(i))
		s.Players = append(s.Players, &e)
	}
	began := time.Now()
	entering, err := s.Offer(ctx, b.Rate, b.Length/3)
	if err == nil {
		_, err = s.Advance(ctx, func(p drive.Player, _ int) (bool, error) { return p.(*entrant).finished > 0, nil })
	}
	if err == nil {
		err = s.warm(ctx)
	}
	if err != nil {
		return err
	}
	full, err := s.Offer(ctx, b.Rate, b.Length)
	if err != nil {
		return err
	}
	var placed int
	if err := s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM totals WHERE period = 'tournament'").Scan(&placed); err != nil {
		return err
	}
	b.heading()
	err = errors.Join(b.row("entering", s, entering), b.row("with a full table", s, full))
	b.target(prompt(entering) && prompt(full), "with %d in the table the p99 was %s, and %s as they entered",
		placed, milliseconds(full.Latency(0.99)), milliseconds(entering.Latency(0.99)))
	b.note("the card was edited %d times in %v", s.discord.Posts(place.ChannelID)[0].Version-model.card.Version, time.Since(began).Round(time.Second))
	return err
}
