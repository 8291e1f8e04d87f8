package codebreaker

import (
	"context"
	"math"
	"slices"

	"pegmine/engine/codebreaker/internal/solver"
)

// RowReview is what one played row achieved.
type RowReview struct {
	// Before and After count the codes that fitted without and with its clue.
	Before, After int
	// Contradicts is the number, from 1, of the first earlier row whose clue this
	// row goes against, or 0. A row with empty holes goes against a clue only if
	// every way of filling them would.
	Contradicts int
	// Suggestion is what Advise would have played instead.
	Suggestion Row
	// Skill is from 0, for a row that could tell nothing, to 1, for one that could
	// be expected to leave as few codes as Suggestion. On the level's last row it
	// is 1 if the row could be the code, and otherwise 0.
	Skill float64
	// Luck is from 0 to 1: the share of the possible codes against which the row
	// would have left more than it did, ties counting half. It is 0.5 on average.
	Luck float64
	// Sampled says that Skill and Luck come from a sample of the possible codes.
	Sampled bool
	// Sound says that the row was about as good as Suggestion.
	Sound bool
	// Lesson marks the one row to learn from: the first with the least Skill,
	// unless it is Sound.
	Lesson bool
}

// soundSkill is the least Skill of a Sound row.
const soundSkill = 0.85

// ReviewGame reviews each played row. It returns engine.ErrDamaged for turns
// that no game could have.
func ReviewGame(ctx context.Context, l Level, turns []Turn) ([]RowReview, error) {
	played, err := packTurns(l, turns)
	if err != nil {
		return nil, err
	}
	codes := solver.NewSpace(l.shape()).All()
	// The repeat limit binds only the code: breaking it contradicts no clue.
	fillings := solver.NewSpace(solver.Shape{Pegs: l.Pegs, Colours: l.Colours, Repeats: l.Pegs})
	before, err := takeCensus(ctx, codes)
	if err != nil {
		return nil, err
	}
	reviews := make([]RowReview, len(turns))
	for i, turn := range played {
		codes.Narrow(turn)
		after, err := takeCensus(ctx, codes)
		if err != nil {
			return nil, err
		}
		contradicted := slices.IndexFunc(played[:i], func(earlier solver.Turn) bool {
			return fillings.Alone(earlier, turn.Guess) == solver.Options{}
		})
		r := RowReview{
			Before: before.Count, After: after.Count, Contradicts: contradicted + 1, Suggestion: l.suggest(before, i),
			Luck: before.Luck(turn), Sampled: len(before.Sample) < before.Count,
		}
		if i < l.Rows-1 {
			r.Skill = skill(before, turn.Guess, pack(r.Suggestion))
		} else if r.Contradicts == 0 && l.checkCode(turns[i].Guess) == nil {
			r.Skill = 1
		}
		r.Sound = r.Skill >= soundSkill
		reviews[i], before = r, after
	}
	markLesson(reviews)
	return reviews, nil
}

// skill compares how far two rows could be expected to narrow the codes. The
// scale is logarithmic, since each row divides their number.
func skill(codes solver.Census, row, best solver.Row) float64 {
	gain := func(r solver.Row) float64 { return math.Log(float64(1+codes.Count) / (1 + codes.Expected(r))) }
	return min(gain(row)/gain(best), 1)
}

func markLesson(reviews []RowReview) {
	worst, least := -1, soundSkill
	for i, r := range reviews {
		if r.Skill < least {
			worst, least = i, r.Skill
		}
	}
	if worst >= 0 {
		reviews[worst].Lesson = true
	}
}

// WinChance is the chance that luck alone finds the code within these turns, for
// a player who could pick any of the codes still possible before each. It costs
// far less than ReviewGame, and returns the same errors.
func WinChance(ctx context.Context, l Level, turns []Turn) (float64, error) {
	played, err := packTurns(l, turns)
	if err != nil {
		return 0, err
	}
	codes, miss := solver.NewSpace(l.shape()).All(), 1.0
	for i := 0; ; i++ {
		census, err := takeCensus(ctx, codes)
		if err != nil {
			return 0, err
		}
		if i == len(played) {
			return 1 - miss, nil
		}
		miss *= 1 - 1/float64(census.Count)
		codes.Narrow(played[i])
	}
}
