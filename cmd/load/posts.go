package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"pegmine/cmd/load/internal/drive"
	"pegmine/cmd/load/internal/stock"
	"pegmine/engine"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/terms"
	"pegmine/locales"
	"pegmine/store"
)

// globalLimit is how many requests a second Discord takes from a bot.
const globalLimit = 50

// rewrite changes a subject's database through the store, and starts its bot again.
func (b *bench) rewrite(ctx context.Context, s *subject, change func(*store.Store) error) error {
	err := s.offline(func() error {
		db, err := store.Open(ctx, store.Options{Database: s.database.Name})
		if err != nil {
			return err
		}
		return errors.Join(change(db), db.Close())
	})
	if err != nil {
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
