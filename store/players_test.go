package store_test

import (
	"errors"
	"testing"

	"pegmine/store"
)

func TestProfiles(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		want := func(player, guild store.ID, p store.Profile) {
			t.Helper()
			expect(f, "profile", p, func(tx *store.Tx) (store.Profile, error) { return tx.Profile(player, guild) })
		}
		f.name(ann, home, "Ann")
		want(ann, home, store.Profile{Name: "Ann"})
		for _, s := range []store.Settings{{Language: "vi", Pegs: "digits", Clues: "numbers", Board: "picture", Private: true}, {Hidden: true}} {
			f.do(ann, func(tx *store.Tx) error { return tx.SaveSettings(ann, s) })
			want(ann, home, store.Profile{Settings: s, Name: "Ann"})
			want(ann, away, store.Profile{Settings: s})
		}
		want(bob, home, store.Profile{})
		for name, stored := range map[string]string{"$1'); -- 💣": "$1'); -- 💣", "a\x00b\xff": "ab"} {
			f.name(bob, home, name)
			want(bob, home, store.Profile{Name: stored})
		}
	})
}

func TestMembersAreOneServersVisiblePlayers(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		f.name(ann, home, "Ann")
		f.name(ann, 0, "Ann alone")
		f.name(bob, away, "Bob")
		f.name(cat, home, "Cat")
		f.hide(cat, true)
		expect(f, "members", []store.Member{{Player: ann, Name: "Ann"}}, func(tx *store.Tx) ([]store.Member, error) { return tx.Members(home) })
		expect(f, "outside servers", nil, func(tx *store.Tx) ([]store.Member, error) { return tx.Members(0) })
	})
}

func TestAnAchievementIsEarnedOnce(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		first, second, other := f.won(ann, home, 1), f.won(ann, home, 1), f.won(bob, home, 1)
		f.do(ann, func(tx *store.Tx) error {
			return errors.Join(tx.Award(first, "win"), tx.Award(second, "win"), tx.Award(second, "streak"), tx.Award(other, "marathon"))
		})
		expect(f, "achievements", map[store.Achievement]store.ID{"win": first.Game, "streak": second.Game},
			func(tx *store.Tx) (map[store.Achievement]store.ID, error) { return tx.Achievements(ann) })
	})
}
