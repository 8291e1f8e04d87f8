package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/internal/playground/pagetest"
	"pegmine/internal/standin/chat"
)

const (
	buttons = newest + ".button"
	title   = newest + ".embed-title"
)

// visitor is the player in a tab. They know only what the page has drawn of the newest message.
type visitor struct {
	*player.Player
	tab *pagetest.Tab
	t   *testing.T
	// keyboard keeps the player from the mouse.
	keyboard bool
}

func newVisitor(t *testing.T, tab *pagetest.Tab) *visitor {
	p := &visitor{Player: player.New(t, nil), tab: tab, t: t}
	p.Click = func(button chat.Component) chat.Message {
		t.Helper()
		p.press(buttons + "[data-id='" + button.CustomID + "']")
		return p.look().Message
	}
	return p
}

// look reads the newest message back from the page, with its code and subtext marked as they were sent.
func (p *visitor) look() *visitor {
	p.t.Helper()
	p.Message = pagetest.Eval[chat.Message](p.tab, `(s) => {
		const all = (root, selector) => [...root.querySelectorAll(selector)];
		const marks = { code: ["\x60", "\x60"], small: ["\n-# ", "\n"] };
		const tile = (n) => n.localName === "img" ? "<" + n.alt + "0>" : undefined;
		const write = (n) => n.data ?? tile(n) ?? (marks[n.localName] ?? ["", ""]).join([...n.childNodes].map(write).join(""));
		const text = (root, selector) => all(root, selector).map(write).join("\n").replace(/\n+/g, "\n").trim();
		const message = document.querySelector(s);
		return {
			content: text(message, ".markdown:not(.embed *)"),
			embeds: all(message, ".embed").map((e) => ({ title: text(e, ".embed-title"), description: text(e, ".markdown") })),
			components: all(message, ".row").map((row) => ({
				components: all(row, ".button").map((b) => ({ type: 2, custom_id: b.dataset.id, label: b.textContent, disabled: b.ariaDisabled === "true" })),
			})),
		};
	}`, newest)
	return p
}

// command types a line and looks at the answer.
func (p *visitor) command(line string) {
	p.t.Helper()
	if p.keyboard {
		p.tab.Keys(line + kb.Enter)
		p.tab.Keys(kb.ArrowUp)
	} else {
		p.tab.Command(line)
	}
	p.look()
}

func (p *visitor) want(selector, text string) {
	p.t.Helper()
	if got := p.tab.Text(selector); !strings.Contains(got, text) {
		p.t.Fatalf("%s shows %q, want %q in it. The newest message is:\n%s", selector, got, text, player.Describe(p.Message))
	}
}

// place is the row and the column of the button that matches, or -1.
func (p *visitor) place(selector string) (row, column int) {
	p.t.Helper()
	at := pagetest.Eval[[2]int](p.tab, `(s) => {
		const button = document.querySelector(s);
		return button ? [button.parentNode, button].map((e) => [...e.parentNode.children].indexOf(e)) : [-1, -1];
	}`, selector)
	return at[0], at[1]
}

// press presses the button that matches. By keyboard, the focus must be in the message
// already, and must stay in its place through the redraw if that place still has a button.
func (p *visitor) press(selector string) {
	p.t.Helper()
	if !p.keyboard {
		p.tab.Press(selector, "")
		return
	}
	row, column := p.place(selector)
	from, _ := p.place(buttons + ":focus")
	if row < 0 || from < 0 {
		p.t.Fatalf("the focus is in row %d, and %s in row %d, of:\n%s", from, selector, row, player.Describe(p.Message))
	}
	p.tab.Keys(strings.Repeat(kb.ArrowUp, max(from-row, 0)) + strings.Repeat(kb.ArrowDown, max(row-from, 0)) +
		kb.Home + strings.Repeat(kb.ArrowRight, column) + kb.Enter)
	p.tab.Until(`(s) => document.activeElement.matches(s + ", .modal *")`, buttons)
	lengths := pagetest.Eval[[]int](p.tab, `(s) => Array.from(document.querySelectorAll(s), (e) => e.children.length)`, newest+".row")
	if r, c := p.place(buttons + ":focus"); r >= 0 && row < len(lengths) && column < lengths[row] && (r != row || c != column) {
		p.t.Fatalf("a redraw moved the focus from %d,%d to %d,%d in:\n%s", row, column, r, c, player.Describe(p.Message))
	}
}

func (p *visitor) breakCode() {
	p.t.Helper()
	p.look().Solve(player.Buttons).Ends(engine.Won)
	p.want(title, "Solved!")
}

// sweep wins a no-guess beginner board, and flags the first mine that it proves on the way.
func (p *visitor) sweep() {
	p.t.Helper()
	if shown := p.Minefield().Window; shown != minesweeper.Levels()[0].Area() {
		p.t.Fatalf("the page shows %v of the board:\n%s", shown, player.Describe(p.Message))
	}
	for s, flagged := p.Sweeper(player.Buttons), false; s.Step(); {
		if mines := s.Mines(); !flagged && len(mines) > 0 {
			p.Press("mode 1")
			if p.Tap(mines[0]); p.Minefield().Faces[mines[0]] != minesweeper.Flagged {
				p.t.Fatalf("%v has no flag:\n%s", mines[0], player.Describe(p.Message))
			}
			p.Press("mode 0")
			flagged = true
		}
	}
	p.want(title, "Solved!")
}
