package pegs

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/store"
)

// barLength is the longest bar of the chart, which must fit a phone.
const barLength = 14

func (pages) Describe(s *puzzle.Scores, card *discordgo.MessageEmbed, wins []store.Result) {
	best := slices.MinFunc(wins, func(a, b store.Result) int { return a.Score.Compare(b.Score) })
	longest := slices.MaxFunc(wins, func(a, b store.Result) int { return a.Score.Turns - b.Score.Turns })
	counts, sum := make([]int, longest.Score.Turns+1), 0
	for _, win := range wins {
		counts[win.Score.Turns]++
		sum += win.Score.Turns
	}
	ui.AddField(card, s.Text("stats.fewest"), ui.Dots(s.Score(best.Score), ui.Date(best.FinishedAt.Time())))
	ui.AddField(card, s.Text("stats.mean"), s.Decimal(float64(sum)/float64(len(wins)), 2))
	var chart strings.Builder
	for rows := best.Score.Turns; rows < len(counts); rows++ {
		bar := int(math.Ceil(float64(counts[rows]) * barLength / float64(slices.Max(counts))))
		fmt.Fprintf(&chart, "%2d %s %s\n", rows, strings.Repeat("█", bar), s.Number(counts[rows]))
	}
	ui.AddField(card, s.Text("stats.chart"), "```\n"+chart.String()+"```")
}
