package browser_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/browser"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/playground/pagetest"
	"pegmine/internal/standin/chat"
)

const (
	buttons = browser.Newest + ".button"
	title   = browser.Newest + ".embed-title"
)

// player plays the game on the newest message, and knows only what the page has drawn.
type player struct {
	*pagetest.Tab
	t *testing.T
	// keyboard keeps the player from the mouse.
	keyboard bool
}

// control selects the buttons with a route or a verb, which outlast any change of their faces.
func control(name string) string {
	return buttons + ":is([data-id^='" + name + ":'], [data-id*=':" + name + "'])"
}

// text is the newest message's words, with inline code marked as the rig's readers expect.
func (p player) text() string {
	p.t.Helper()
	return pagetest.Eval[string](p.Tab, `(s) => {
		const write = (n) => n.localName === "code" ? "\x60" + n.textContent + "\x60" : n.data ?? [...n.childNodes].map(write).join("") + (n.localName === "small" ? "\n" : "");
		return Array.from(document.querySelectorAll(s), write).join("\n");
	}`, browser.Newest+".markdown")
}

func (p player) over() bool {
	p.t.Helper()
	return len(p.Texts(control("review"))) > 0
}

func (p player) want(selector, text string) {
	p.t.Helper()
	if got := p.Text(selector); !strings.Contains(got, text) {
		p.t.Fatalf("%s shows %q, want %q in it. The newest message is:\n%s", selector, got, text, p.text())
	}
}

// place is the row and the column of the last button that matches, or -1.
func (p player) place(selector, text string) (row, column int) {
	p.t.Helper()
	at := pagetest.Eval[[2]int](p.Tab, `(s, text) => {
		const button = [...document.querySelectorAll(s)].findLast((e) => e.textContent.includes(text));
		return button ? [button.parentNode, button].map((e) => [...e.parentNode.children].indexOf(e)) : [-1, -1];
	}`, selector, text)
	return at[0], at[1]
}

// press presses the last button that matches. By keyboard, the focus must be in the message
// already, and must stay in its place through the redraw if that place still has a button.
func (p player) press(selector, text string) {
	p.t.Helper()
	if !p.keyboard {
		p.Press(selector, text)
		return
	}
	row, column := p.place(selector, text)
	from, _ := p.place(buttons+":focus", "")
	if row < 0 || from < 0 {
		p.t.Fatalf("the focus is in row %d, and %s %q in row %d, of:\n%s", from, selector, text, row, p.text())
	}
	p.Keys(strings.Repeat(kb.ArrowUp, max(from-row, 0)) + strings.Repeat(kb.ArrowDown, max(row-from, 0)) +
		kb.Home + strings.Repeat(kb.ArrowRight, column) + kb.Enter)
	p.Until(`(s) => document.activeElement.matches(s + ", .modal *")`, buttons)
	lengths := pagetest.Eval[[]int](p.Tab, `(s) => Array.from(document.querySelectorAll(s), (e) => e.children.length)`, browser.Newest+".row")
	if r, c := p.place(buttons+":focus", ""); r >= 0 && row < len(lengths) && column < lengths[row] && (r != row || c != column) {
		p.t.Fatalf("a redraw moved the focus from %d,%d to %d,%d in:\n%s", row, column, r, c, p.text())
	}
}

func (p player) pegboard() rig.Pegboard {
	p.t.Helper()
	return rig.ReadPegboard(chat.Message{Content: p.text()})
}

// playRow presses the colours of the solver's row, and confirms it.
func (p player) playRow(l codebreaker.Level) {
	p.t.Helper()
	before := p.pegboard().Turns
	hint, err := codebreaker.Advise(p.t.Context(), l, before)
	if err != nil {
		p.t.Fatalf("no code fits the clues (%v):\n%s", err, p.text())
	}
	for _, peg := range hint.Suggestion {
		p.press(control("peg"), peg.Emoji())
	}
	p.press(control("confirm"), "")
	if after := p.pegboard().Turns; len(after) != len(before)+1 || !slices.Equal(after[len(before)].Guess, hint.Suggestion) {
		p.t.Fatalf("row %d is not %v:\n%s", len(before)+1, hint.Suggestion, p.text())
	}
}

func (p player) breakCode(l codebreaker.Level) {
	p.t.Helper()
	for !p.over() {
		p.playRow(l)
	}
	p.want(title, "Solved!")
}

// view reads a board that the emoji show whole.
func (p player) view(l minesweeper.Level) minesweeper.View {
	p.t.Helper()
	field, v := rig.ReadMinefield(p.text()), minesweeper.View{Level: l}
	if field.Window != l.Area() {
		p.t.Fatalf("the page shows %v of the board:\n%s", field.Window, p.text())
	}
	for c := range l.Area().Cells() {
		v.Faces = append(v.Faces, field.Faces[c])
	}
	return v
}

// proved lists the hidden cells with a chance of a mine, which is 0 or 1.
func (p player) proved(v minesweeper.View, chance float64) []minesweeper.Cell {
	p.t.Helper()
	odds, err := minesweeper.Chances(p.t.Context(), v)
	if err != nil {
		p.t.Fatalf("no layout fits the numbers (%v):\n%s", err, p.text())
	}
	return slices.DeleteFunc(slices.Collect(v.Level.Area().Cells()), func(c minesweeper.Cell) bool {
		return v.At(c) != minesweeper.Hidden || odds.Chance[v.Level.Index(c)] != chance
	})
}

// pressCell presses one of some hidden cells, going through the Move pane if the pad has none.
func (p player) pressCell(cells []minesweeper.Cell) minesweeper.Cell {
	p.t.Helper()
	if len(cells) == 0 {
		p.t.Fatalf("logic proves no such cell in:\n%s", p.text())
	}
	labels := p.Texts(buttons)
	i := slices.IndexFunc(cells, func(c minesweeper.Cell) bool { return slices.Contains(labels, c.String()) })
	cell := cells[max(i, 0)]
	if i < 0 {
		p.reach(cell)
	}
	p.press(buttons, cell.String())
	return cell
}

// reach chooses, on the map of a small board, the last place that starts at or before a cell.
func (p player) reach(c minesweeper.Cell) {
	p.t.Helper()
	p.press(control("move"), "")
	ids := pagetest.Eval[[]string](p.Tab, `(s) => Array.from(document.querySelectorAll(s), (e) => e.dataset.id)`, buttons+"[data-id$=':map']")
	for _, id := range slices.Backward(ids) {
		parts := strings.Split(id, ":")
		if first, _ := minesweeper.ParseCell(parts[len(parts)-2]); first.Column <= c.Column && first.Row <= c.Row {
			p.press(buttons+"[data-id='"+id+"']", "")
			return
		}
	}
	p.t.Fatalf("none of %q leads to %v", ids, c)
}

// dig makes the first opening, or opens a cell that is proved safe.
func (p player) dig(l minesweeper.Level) {
	p.t.Helper()
	cells := slices.Collect(l.Area().Cells())
	if v := p.view(l); slices.ContainsFunc(v.Faces, minesweeper.Face.Number) {
		cells = p.proved(v, 0)
	}
	if c := p.pressCell(cells); !p.view(l).At(c).Number() {
		p.t.Fatalf("%v did not open:\n%s", c, p.text())
	}
}

// sweep wins a no-guess board, and flags the first mine that it proves on the way.
func (p player) sweep(l minesweeper.Level) {
	p.t.Helper()
	flagged := false
	for p.dig(l); !p.over(); p.dig(l) {
		if mines := p.proved(p.view(l), 1); !flagged && len(mines) > 0 {
			p.press(control("mode"), "")
			if c := p.pressCell(mines); p.view(l).At(c) != minesweeper.Flagged {
				p.t.Fatalf("%v has no flag:\n%s", c, p.text())
			}
			p.press(control("mode"), "")
			flagged = true
		}
	}
	p.want(title, "Solved!")
}
