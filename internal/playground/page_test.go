package playground_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"pegmine/internal/playground"
	"pegmine/internal/playground/pagetest"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
)

const (
	newest  = ".message:last-child "
	content = newest + ".content"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// opener opens a tab on a test's own toy bot.
type opener func(query string, screen pagetest.Screen) *pagetest.Tab

func TestPage(t *testing.T) {
	t.Parallel()
	browser := pagetest.Start(t)
	for name, test := range map[string]func(*testing.T, *toy, opener){
		"typed commands": typedCommands, "suggestions": suggestions, "markdown": markdown, "controls": controls,
		"keyboard": keyboard, "measures": measures, "files": files, "seats": seats, "trouble": trouble,
		"custom emoji": customEmoji, "delay": delay, "channels and roles": channelsAndRoles, "skipped time": skippedTime,
		"an ignored press": ignoredPress,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bot := startToy(t)
			test(t, bot, func(query string, screen pagetest.Screen) *pagetest.Tab {
				return browser.Open(t, bot.page.URL()+"?"+query, screen)
			})
		})
	}
}

func box(tab *pagetest.Tab) string {
	return pagetest.Eval[string](tab, `() => document.getElementById("command").value`)
}

func typedCommands(t *testing.T, _ *toy, open opener) {
	tab := open("locale=de&player=mia", pagetest.Desktop)
	for line, want := range map[string]string{
		"/order size:xl count:3 hot:true": "order size=xl count=3 hot=true",
		"/Bestellen größe: sehr groß":     "order size=xl",
		"/order for:@robot":               "order for=1005000000000000000",
		"/order s":                        "order size=s",
		"/say C4:E6 size:2":               "C4:E6 size:2",
		"/admin reset":                    "admin reset=<nil>",
	} {
		tab.Command(line)
		equal(t, tab.Text(content), want)
	}
	sent := len(tab.Texts(".message"))
	for line, want := range map[string]string{
		"/nothing":               "There is no such command here. Type / to see the list.",
		"/order count:10":        "count takes a whole number, 1 to 9.",
		"/order size:tiny":       "“tiny” is not one of the choices for größe.",
		"/order count:1 count:2": "count is given twice.",
		"/panel now":             "/panel has no option for “now”.",
		"/say":                   "text is required.",
	} {
		tab.Command(line)
		equal(t, tab.Text("#problem"), want)
		equal(t, strings.HasPrefix(box(tab), line), true)
		tab.Keys(kb.Escape + kb.Escape)
	}
	equal(t, len(tab.Texts(".message")), sent)
}

func suggestions(t *testing.T, _ *toy, open opener) {
	tab := open("locale=de", pagetest.Phone)
	tab.Click("#browse", "")
	equal(t, len(tab.Texts("#suggestions li")), 5) // all but the managers' one
	tab.Keys("best" + kb.Enter + kb.Tab)
	equal(t, tab.Texts("#suggestions li"), []string{"Small", "Sehr groß"})
	tab.Keys(kb.ArrowDown + kb.Enter + "f" + kb.Enter)
	tab.Click("#suggestions li", "Ben")
	equal(t, box(tab), "/bestellen größe:Sehr groß for:@ben ")
	tab.Press("#send", "")
	equal(t, tab.Text(content), "order size=xl for=1002000000000000000")
	equal(t, tab.Text(newest+".cause button"), "/bestellen")

	tab.Click("#command", "")
	tab.Keys("/say text:hey")
	tab.WaitText("#suggestions li", "Shout HEY!")
	tab.Keys(kb.ArrowDown + kb.Enter + kb.Enter)
	equal(t, tab.Text(content), "HEY!")

	tab.Press(".example", "/panel")
	equal(t, tab.Text(content), "pressed")
}

func markdown(t *testing.T, bot *toy, open opener) {
	tab := open("locale=de", pagetest.Desktop)
	ben := bot.discord.Client(standin.User{}, standin.Place{GuildID: 1010000000000000000})
	// outline writes what was drawn as tag(children).
	const outline = `(id) => {
		const write = (n) => n.tagName ? (n.className || n.localName) + "(" + [...n.childNodes].map(write).join("") + ")" : n.data;
		return [...document.querySelector("[data-id='" + id + "'] .content").childNodes].map(write).join("");
	}`
	for text, want := range map[string]string{
		"**b** *i* _i_ __u__ ~~s~~ ***x***":  "strong(b) em(i) em(i) u(u) s(s) strong(em(x))",
		"snake_case_name 2 * 3 * 4 **open":   "snake_case_name 2 * 3 * 4 **open",
		`\*a\* \<b\> \\ **\*x\***`:           `*a* <b> \ strong(*x*)`,
		"` 1` `**x** 🙂` `` a`b ``":           "code( 1) code(**x** 🙂) code( a`b )",
		"a¶```go¶# x¶- y¶```¶b":              "a\nblock(# x\n- y)b",
		"# One¶## Two¶-# small¶#not":         "h3(One)h4(Two)small(small)#not",
		"> a¶> **b**¶c¶>>> d¶> e":            "blockquote(a\nstrong(b)\n)c\nblockquote(d\n> e)",
		"- a¶  - b¶- c¶x¶3. d¶4\\. e":        "ul(li(aul(li(b)))li(c))x\nol(li(d))4. e",
		"[a](https://a.test) ||s||":          "a(a) spoiler(span(s))",
		"[a](javascript:b) <img src=x>":      "[a](javascript:b) <img src=x>",
		"<@1004000000000000000> </order:1>":  "mention(@<b>*x*</b> @everyone) mention(/bestellen)",
		"<t:1718452800:D> <t:9999999999999>": "time(15. Juni 2024) <t:9999999999999>",
		"★ ✓ 1 1️⃣▪️":                        "★ ✓ 1 emoji(1️⃣)emoji(▪️)",
	} {
		id := must(ben.Do(t.Context(), standin.Run("say", standin.Args{"text": text}))).Message.ID.String()
		tab.WaitText("[data-id='"+id+"']", "")
		equal(t, pagetest.Eval[string](tab, outline, id), want)
	}
	const hidden = `() => getComputedStyle(document.querySelector(".spoiler span")).visibility`
	equal(t, pagetest.Eval[string](tab, hidden), "hidden")
	tab.Click(".spoiler", "")
	equal(t, pagetest.Eval[string](tab, hidden), "visible")
}

func controls(t *testing.T, _ *toy, open opener) {
	tab := open("", pagetest.Phone)
	tab.Command("/panel")
	tab.Press(".button", "Off")
	tab.Press(".button", "B2")
	equal(t, tab.Text(content), "pressed B2")
	equal(t, tab.Text(".failure"), "")

	tab.Click(".select", "One fruit")
	tab.Press(".picker button", "Pear")
	equal(t, tab.Text(content), "picked p")
	tab.Click(".select", "Two fruits")
	for _, label := range []string{"Fig", "Apple", "Pear", "Done"} {
		tab.Press(".picker button", label)
	}
	equal(t, tab.Text(content), "picked f+a")

	tab.Press(".button", "Open a form")
	tab.Keys("hello")
	equal(t, pagetest.Eval[string](tab, `() => getComputedStyle(document.querySelector(".modal label")).outlineStyle`), "none")
	tab.Press(".modal button", "Submit")
	equal(t, tab.Text(content), "typed hello")
	equal(t, tab.Text("dialog[open]"), "")
}

// delay holds the page's timers, to look at it while an answer is on its way.
func delay(t *testing.T, _ *toy, open opener) {
	tab := open("", pagetest.Desktop)
	tab.Command("/panel")
	before := tab.Text(content)
	tab.Click("label", "300 ms")
	pagetest.Eval[bool](tab, `() => {
		const real = window.setTimeout;
		window.held = [];
		window.setTimeout = (act, after) => (after === 300 && held ? held.push(act) : real(act, after));
		return true;
	}`)
	tab.Click(".button", "B2")
	tab.Until(`() => held.length > 0`)
	equal(t, tab.Text(content), before)
	pagetest.Eval[bool](tab, `() => { held.forEach((act) => act()); held = null; return true }`)
	tab.WaitText(content, "pressed B2")
}

func keyboard(t *testing.T, _ *toy, open opener) {
	tab := open("", pagetest.Desktop)
	tab.Keys("/panel" + kb.Enter)
	for _, step := range []struct{ keys, focus, content string }{
		{kb.ArrowUp + kb.ArrowRight + kb.Enter, "B2", "pressed B2"},
		{" ", "B2", "pressed B2 B2"},
		{kb.End + kb.Enter, "BM40", "pressed B2 B2 BM40"},
		{kb.ArrowDown + kb.ArrowDown + kb.Enter + kb.Escape, "One fruit", "pressed B2 B2 BM40"},
		{kb.Enter + kb.ArrowDown + kb.ArrowDown + kb.Enter, "One fruit", "picked f"},
		{kb.ArrowUp + kb.Enter, "", "picked f"},
		{"hi" + kb.Enter, "Open a form", "typed hi"},
		{kb.ArrowRight + kb.Enter, "Whisper", "psst"},
		{kb.Tab, "Dismiss message", "psst"},
		{kb.Enter, "Whisper", "typed hi"},
	} {
		tab.Keys(step.keys)
		equal(t, tab.Text(":focus"), step.focus)
		equal(t, tab.Text(content), step.content)
	}
}

func measures(t *testing.T, _ *toy, open opener) {
	tab := open("", pagetest.Phone)
	// lines counts the elements on each line that a selector's matches take up.
	const lines = `(s) => [...Map.groupBy(document.querySelectorAll(s), (e) => e.getBoundingClientRect().top).values()].map((line) => line.length)`
	const widths = `(s) => [...new Set(Array.from(document.querySelectorAll(s), (e) => e.getBoundingClientRect().width))]`
	equal(t, pagetest.Eval[[]int](tab, widths, "#welcome > p:not(.keys), .example"), []int{328})
	tab.Command("/panel")
	equal(t, pagetest.Eval[[]int](tab, lines, ".row:nth-child(1) .button"), []int{5})
	equal(t, pagetest.Eval[[]int](tab, lines, ".row:nth-child(2) .button"), []int{3, 1})
	tab.Command("/card")
	equal(t, pagetest.Eval[[]int](tab, lines, ".embed .emoji"), []int{10, 10})
	equal(t, pagetest.Eval[[]int](tab, widths, ".embed .emoji"), []int{18})
	equal(t, pagetest.Eval[[]int](tab, lines, ".field-name"), []int{1, 1})
	equal(t, pagetest.Eval[[]int](tab, widths, ".embed"), []int{284})
	tab.Resize(pagetest.Desktop)
	equal(t, pagetest.Eval[[]int](tab, lines, ".field-name"), []int{2})
	equal(t, pagetest.Eval[[]int](tab, widths, ".picture"), []int{400})
	tab.Click("label", "Phone")
	equal(t, pagetest.Eval[[]int](tab, widths, ".embed"), []int{284})
	tab.Command("/say 🙂 🚩")
	equal(t, pagetest.Eval[[]int](tab, widths, content+" .emoji"), []int{48})
	tab.Command("/say ▪️ ⚫ ➖")
	const tones = `(s) => [...new Set(Array.from(document.querySelectorAll(s), (e) => getComputedStyle(e, "::after").backgroundColor))]`
	equal(t, pagetest.Eval[[]string](tab, tones, content+" .emoji"), []string{"rgb(50, 55, 61)"})
}

func customEmoji(t *testing.T, bot *toy, open opener) {
	tab := open("", pagetest.Phone)
	tab.Command("/say see " + bot.upload("p1"))
	const widths = `() => Promise.all(Array.from(document.querySelectorAll("img[alt=':p1:']"), async (e) => (await e.decode(), e.width)))`
	equal(t, pagetest.Eval[[]int](tab, widths), []int{22, 18, 22}) // in the text, in the embed and on the button
}

func files(t *testing.T, _ *toy, open opener) {
	tab := open("", pagetest.Desktop)
	tab.Command("/card")
	equal(t, tab.Text(".embed-footer"), "**plain**")
	equal(t, len(tab.Texts(".picture")), 1)
	equal(t, pagetest.Eval[string](tab, `() => atob(document.querySelector("a[download='data.json']").href.split(",")[1])`), `{"a":1}`)
	tab.Click(".picture", "")
	tab.Click(".lightbox button", "Actual size")
	tab.Until(`() => document.querySelector(".lightbox img[alt='night.png']").width === 1600`)
	tab.Keys(kb.Escape)
	equal(t, len(tab.Texts(".picture:focus")), 1)
}

func seats(t *testing.T, _ *toy, open opener) {
	markup, ben := open("player=markup&theme=light", pagetest.Desktop), open("player=ben&locale=nowhere", pagetest.Phone)
	equal(t, len(ben.Texts("#locale option")), 32)
	markup.Command("/panel")
	ben.WaitText(".cause bdi", "<b>*x*</b> @everyone")
	ben.Press(".button", "Whisper")
	ben.Press(".button", "A1")
	markup.WaitText(content, "pressed A1")
	equal(t, markup.Texts(".content"), []string{"pressed A1"})
	equal(t, ben.Texts(".private .content"), []string{"psst"})

	ben.Click("#open-sidebar", "")
	for _, elsewhere := range []string{"Night Owls", "Direct messages"} {
		ben.Press("label", elsewhere)
		equal(t, ben.Text(".message"), "")
	}
	markup.Press("label", "Ben")
	markup.Visit(pagetest.Eval[string](markup, `() => location.href`))
	equal(t, markup.Texts(".content"), []string{"pressed A1", "psst"})
	equal(t, pagetest.Eval[string](markup, `() => getComputedStyle(document.body).colorScheme`), "light")
}

func trouble(t *testing.T, bot *toy, open opener) {
	tab := open("", pagetest.Desktop)
	tab.Click(".example", "/think")
	tab.WaitText(".thinking", "is thinking")
	close(bot.thought)
	tab.Settle()
	equal(t, tab.Text(content), "done")

	tab.Command("/panel")
	tab.Press(".button", "Break")
	tab.WaitText(newest+".failure", "This interaction failed")
	tab.WaitText("#faults:not([hidden])", "250 emoji")
	equal(t, len(bot.discord.TakeFaults(check.Nodes)), 1)
	// The two notices move the button, and the chat follows them only in the next frame.
	pagetest.Eval[bool](tab, `() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
	tab.Press(".button", "A1")
	equal(t, tab.Text(newest+".failure"), "")
}

func channelsAndRoles(t *testing.T, bot *toy, open opener) {
	bot.discord.PutChannel(chat.Channel{GuildID: playground.ShowcaseGuild, Name: "lounge", Type: chat.VoiceChannel})
	tab := open("place=owls", pagetest.Phone)
	tab.Click("#command", "")
	tab.Keys("/order in:")
	equal(t, tab.Texts("#suggestions li"), []string{"#daily", "#arena"})
	tab.Click("#suggestions li", "#arena")
	tab.Keys("role:")
	equal(t, tab.Texts("#suggestions li"), []string{"@everyone", "@Champion", "@Managers", "@Pegmine"})
	tab.Keys("ch" + kb.Enter + kb.Enter)
	equal(t, tab.Text(content), fmt.Sprintf("order in=%d role=%d", playground.ShowcaseTournaments, playground.ShowcaseChampion))
	tab.Command(fmt.Sprintf("/say <#%d> <@&%d> <#1> <@&1>", playground.ShowcaseDaily, playground.ShowcaseChampion))
	equal(t, tab.Texts(content+" .mention"), []string{"#daily", "@Champion", "#unknown", "@unknown-role"})
}

func skippedTime(t *testing.T, bot *toy, open opener) {
	bot.discord.Clock().Set(time.Date(2031, time.March, 12, 12, 0, 0, 0, time.Local))
	tab, other := open("", pagetest.Desktop), open("player=ben", pagetest.Phone)
	tab.Command(fmt.Sprintf("/say <t:%d:R>", bot.discord.Clock().Now().Add(3*time.Hour).Unix()))
	equal(t, tab.Text(content), "in 3 hours")
	tab.Press("#skip-hour", "")
	equal(t, tab.Text(content), "in 2 hours")
	tab.Press("#skip-day", "")
	other.WaitText(content, "22 hours ago")
	other.WaitText("header .clock", "13 Mar, 13:")
	other.WaitText(".byline time", "3/12/31")
}

func ignoredPress(t *testing.T, bot *toy, open opener) {
	tab := open("", pagetest.Desktop)
	tab.Command("/say " + bot.upload("p1"))
	tab.Press(newest+".button", "")
	equal(t, tab.Text(".failure"), "")
}
