package main

import (
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
)

// mix is what a bot's players play.
type mix struct {
	name   string
	habits []player.Habit
}

// One move in twenty is typed, and one opening in fifty hits a mine.
const typed, slip = 0.05, 0.02

func pegs(level string) player.Habit {
	return player.Habit{Kind: engine.CodeBreaker, Level: level, Typed: typed}
}

func mines(level string, emojiOnly bool) player.Habit {
	habit := player.Habit{Kind: engine.Minesweeper, Level: level, Typed: typed, Slip: slip}
	if emojiOnly {
		habit.Board = "emoji"
	}
	return habit
}

var (
	// tileMix is half of each game. Pictures are turned off for Medium, which is one by
	// default, and for Expert, which would end in one.
	tileMix = mix{"tile boards", []player.Habit{
		pegs("easy"), pegs("medium"), pegs("medium"), pegs("hard"), pegs("master-hard"),
		mines("beginner", false), mines("beginner", false), mines("beginner", false), mines("medium", true), mines("expert", true),
	}}
	// pictureMix has levels that are pictures by default.
	pictureMix = mix{"picture boards", []player.Habit{mines("medium", false), mines("medium", false), mines("hard", false)}}
)

// defaultViews has a mix for each standard level of each game, or for the named levels only.
func defaultViews(only []string) (mixes []mix) {
	add := func(h player.Habit) {
		if len(only) == 0 || slices.Contains(only, h.Level) {
			mixes = append(mixes, mix{string(h.Kind) + " " + h.Level, []player.Habit{h}})
		}
	}
	for _, l := range codebreaker.Levels() {
		add(pegs(l.ID))
	}
	for _, l := range minesweeper.Levels() {
		add(mines(l.ID, false))
	}
	return mixes
}
