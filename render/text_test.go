package render_test

import (
	"testing"
	"time"

	"pegmine/render"
)

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0: "0:00", 59999 * time.Millisecond: "0:59", 61 * time.Second: "1:01",
		3599 * time.Second: "59:59", 3725 * time.Second: "1:02:05", 100 * time.Hour: "100:00:00",
	} {
		if got := render.Duration(d); got != want {
			t.Errorf("%v is %s, want %s", d, got, want)
		}
	}
}

func TestANameStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë 李":                "Zoë 李",
		"**a**_b_":             `\*\*a\*\*\_b\_`,
		"<@1> @everyone":       `\<\@1\> \@everyone`,
		"[a](https://b.c)":     `\[a\]\(https\://b\.c\)`,
		"1. discord.gg/x":      `1\. discord\.gg/x`,
		"محمد":                 "محمد\u200e",
		"a\n# b":               `a \# b`,
		"\u202eabc\x00":        "abc",
		"a😀👨\u200d👩\u200d👧😀😀b": "a😀👨\u200d👩\u200d👧b",
		"🇫🇷":                   "FR",
	} {
		if got := render.Name(name); got != want {
			t.Errorf("%q is shown as %q, want %q", name, got, want)
		}
	}
}

func TestAQuoteCannotBeClosedEarly(t *testing.T) {
	if got, want := render.Quote("a`\n**b**"), "`aˋ **b**\u200b`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
