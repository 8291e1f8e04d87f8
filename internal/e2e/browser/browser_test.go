package browser_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/browser"
	"pegmine/internal/playground/pagetest"
)

var (
	easy     = codebreaker.Levels()[0]
	beginner = minesweeper.Levels()[0]
)

// opener opens a tab as one of the page's players, on a test's own bot.
type opener func(name string, screen pagetest.Screen) player

func TestTheRealBot(t *testing.T) {
	chromium := pagetest.Start(t)
	for name, test := range map[string]func(*testing.T, opener){
		"Code Breaker by clicking": codeBreakerByClicking, "Minesweeper by clicking": minesweeperByClicking,
		"a large board to its loss": largeBoard, "both games by keyboard": byKeyboard,
		"two tabs in a co-op": coop, "two tabs in a race": race,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := browser.Start(t, chromium)
			test(t, func(name string, screen pagetest.Screen) player {
				return player{Tab: site.Open("player="+name, screen), t: t}
			})
		})
	}
}

func codeBreakerByClicking(t *testing.T, open opener) {
	ann := open("ann", pagetest.Phone)
	ann.Press(".example:first-child", "/codebreaker")
	ann.breakCode(easy)
	if n := len(ann.Texts(".message")); n != 1 {
		t.Errorf("the game took %d messages", n)
	}
	ann.press(control("review"), "")
	ann.want(browser.Newest+".only-you", "Only you can see this")
	ann.want(browser.Newest, "Review")
}

func minesweeperByClicking(_ *testing.T, open opener) {
	ann := open("ann", pagetest.Phone)
	ann.Command("/minesweeper no-guess:true")
	ann.sweep(beginner)
	ann.press(control("again"), "")
	ann.want(browser.Newest, "Mines left: 10")
}

// largeBoard opens cells blindly, on a board with too many mines for that to win.
func largeBoard(t *testing.T, open opener) {
	ann := open("ann", pagetest.Desktop)
	ann.Command("/minesweeper columns:30 rows:16 mines:200")
	picture := func() string {
		sources := pagetest.Eval[[]string](ann.Tab, `(s) => Promise.all(Array.from(document.querySelectorAll(s), async (image) => {
			await image.decode();
			return image.src;
		}))`, browser.Newest+".picture img[alt*='A1–AD16']")
		if len(sources) != 1 {
			t.Fatalf("the message has %d pictures of the board", len(sources))
		}
		return sources[0]
	}
	for before, verb := picture(), "first"; !ann.over(); verb = "open" {
		ann.press(control(verb), "")
		after := picture()
		if after == before {
			t.Fatalf("a move left the picture as it was:\n%s", ann.text())
		}
		before = after
	}
	ann.want(title, "Game over")
}

func byKeyboard(_ *testing.T, open opener) {
	ann := open("ann", pagetest.Desktop)
	ann.keyboard = true
	ann.Keys("/codebreaker" + kb.Enter)
	ann.Keys(kb.ArrowUp)
	// No code of this level repeats a colour, so this row does not end the game.
	ann.press(control("type"), "")
	ann.Keys("1 1 1" + kb.Enter)
	ann.Until(`(s) => document.activeElement.matches(s)`, control("type"))
	ann.breakCode(easy)

	ann.Keys("/minesweeper no-guess:true" + kb.Enter)
	ann.Keys(kb.ArrowUp)
	ann.sweep(beginner)
}

func coop(_ *testing.T, open opener) {
	const body = browser.Newest + ".body"
	ann, ben := open("ann", pagetest.Desktop), open("ben", pagetest.Phone)
	ann.Command("/coop game:codebreaker level:easy")
	// Ann's row cannot be the code, so Ben always has a turn.
	for range easy.Pegs {
		ann.press(control("peg"), codebreaker.Peg(1).Emoji())
	}
	ann.press(control("confirm"), "")
	for mover, last := ben, ann; ; mover, last = last, mover {
		mover.WaitText(body, last.Text(body))
		if mover.over() {
			break
		}
		mover.playRow(easy)
	}
	for _, p := range []player{ann, ben} {
		p.want(title, "Solved!")
		p.want(body, "Ann · ")
		p.want(body, "Ben · ")
	}
}

func race(t *testing.T, open opener) {
	const invitation = ".message:first-child "
	ann, ben := open("ann", pagetest.Desktop), open("ben", pagetest.Phone)
	ann.Command("/challenge race game:codebreaker level:easy player:@ben")
	ben.WaitText(".mention", "@Ben")
	// Ben starts first and ends last, so his time is the longer.
	ben.press(control("join"), "")
	ann.press(control("join"), "")
	ann.breakCode(easy)
	if turns := ben.pegboard().Turns; len(turns) != 0 || len(ben.Texts(".private")) != 1 {
		t.Fatalf("Ben sees Ann's board:\n%s", ben.Text(".message"))
	}
	ben.breakCode(easy)
	a, b := ann.pegboard().Lines, ben.pegboard().Lines
	if !slices.Equal(a, b) {
		t.Errorf("Ann's game was %q, and Ben's %q", a, b)
	}
	ben.Press(invitation+".button[data-id^='refresh:']", "")
	ann.WaitText(invitation, "Ann wins!")
	ann.want(invitation, "🥈 Ben")
}
