package markdown_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pegmine/internal/standin/markdown"
)

func TestMeasure(t *testing.T) {
	for text, want := range map[string]markdown.Size{
		"plain 12 ✓ ← snake_case_name 2 * 3 * 4": {},
		`\*a\* \<t:x> \|\|b\|\|`:                 {},
		"**unclosed":                             {},
		"💣1️⃣⬜\n🚩":                               {Nodes: 4, LineEmoji: 3},
		"👨‍👩‍👧 👍🏽 🩷 ⚙":                           {Nodes: 4, LineEmoji: 4},
		"<:mine:1><a:boom:2>":                    {Nodes: 2, LineEmoji: 2},
		"**a** *b* _c_ __d__ ~~e~~ ||f||":        {Nodes: 6},
		"***a***":                                {Nodes: 2},
		"||💣|| ||💣||":                            {Nodes: 4, LineEmoji: 2},
		"`💣💣` ```\n💣**a**\n```":                  {Nodes: 2},
		"<@1> <@&2> <#3> @here </dig:4>":         {Nodes: 5},
		"<t:1> <t:-1:R> <t:1:S>":                 {Nodes: 3},
		"https://a.example/_x_ [b](https://c.d)": {Nodes: 2},
		"# a\n-# b\n> c\n- d\n1. e":              {Nodes: 5},
		"🇩 🇪\u200b🇫":                             {Nodes: 3, LineEmoji: 3},
		"🇩🇪":                                     {Nodes: 1, LineEmoji: 1, Fused: true},
		"<t:1:x>":                                {BadTimestamp: true},
		"<t:1.5:R>":                              {BadTimestamp: true},
	} {
		if got := markdown.Measure(text); got != want {
			t.Errorf("Measure(%q) = %+v, want %+v", text, got, want)
		}
	}
}

func TestCutKeepsAsManyNodesAsAllowed(t *testing.T) {
	parts := []string{"💣", "1️⃣", "**a**", "`b`", "<@1>", "word", "\n"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), " ")
		limit := rapid.IntRange(0, 10).Draw(t, "limit")
		cut, nodes := markdown.Cut(text, limit), markdown.Measure(text).Nodes
		if markdown.Measure(cut).Nodes != min(limit, nodes) || (cut == text) != (nodes <= limit) {
			t.Fatalf("Cut(%q, %d) = %q", text, limit, cut)
		}
	})
}

func TestAnyTextHasASaneSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("*_~|`\\[]()<>@:#-1th \n💣🇩\ufe0f\u20e3"))).Draw(t, "text")
		if size := markdown.Measure(text); size.LineEmoji > size.Nodes || size.Nodes > len(text) {
			t.Fatalf("Measure(%q) = %+v", text, size)
		}
	})
}

func TestIsEmoji(t *testing.T) {
	for want, list := range map[bool][]string{
		true:  {"💣", "⬜", "⬅️", "1️⃣", "🟤", "🇦", "🇺🇦", "👍🏿"},
		false: {"", "1", "bomb", ":bomb:", "✓", "←", "⬅", "⬜\ufe0f", "1\u20e3", "💣💣", "💣 ", "🩷"},
	} {
		for _, s := range list {
			if markdown.IsEmoji(s) != want {
				t.Errorf("IsEmoji(%+q) = %v", s, !want)
			}
		}
	}
}
