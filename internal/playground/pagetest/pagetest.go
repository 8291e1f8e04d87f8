// Package pagetest uses the playground in a real Chromium, with a mouse and a keyboard.
package pagetest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// BrowserVariable names the environment variable that holds the path of a browser that is not on PATH.
const BrowserVariable = "PEGMINE_TEST_CHROMIUM"

// patience is for a loaded machine: a passing test never waits it out.
const patience = time.Minute

// Screen is the size of a tab in CSS pixels, and the device pixels to each.
type Screen struct {
	Name          string
	Width, Height int64
	Scale         float64
}

// The screens that the page is made for.
var (
	Phone   = Screen{Name: "phone", Width: 360, Height: 780, Scale: 1}
	Desktop = Screen{Name: "desktop", Width: 1100, Height: 900, Scale: 1}
)

// Browser is a Chromium that lives as long as a test.
type Browser struct{ ctx context.Context }

// Start starts Chromium, or skips the test if there is none.
func Start(tb testing.TB) *Browser {
	tb.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(find(tb)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it will not start otherwise
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(release)
	ctx, stop := chromedp.NewContext(allocator)
	tb.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatalf("start Chromium: %v", err)
	}
	return &Browser{ctx}
}

func find(tb testing.TB) string {
	tb.Helper()
	if path := os.Getenv(BrowserVariable); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	tb.Skipf("skipping the browser test: Chromium is not on PATH, and %s is not set", BrowserVariable)
	return ""
}

// Tab is one page. Its methods fail the test when they cannot do their job, and so does any
// error on the page's console, which includes a breach of its content security policy.
type Tab struct {
	tb  testing.TB
	ctx context.Context
}

// Open loads a page in a new tab.
func (b *Browser) Open(tb testing.TB, url string, screen Screen) *Tab {
	tb.Helper()
	ctx, stop := chromedp.NewContext(b.ctx)
	console, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for m, err := range console {
			if err != nil {
				return
			}
			if m.IsException() || m.Type == chromedp.ConsoleError {
				tb.Errorf("the page's console says: %s", m)
			}
		}
	}()
	tb.Cleanup(func() {
		stop()
		<-watched
	})
	t := &Tab{tb, ctx}
	t.Resize(screen)
	t.Visit(url)
	return t
}

func run[T any](t *Tab, what string, action chromedp.Action[T]) T {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		page, _ := chromedp.Run(t.ctx, chromedp.Evaluate[string]("document.body.innerText")) // only to help the reader
		t.tb.Fatalf("%s: %v\nThe page shows:\n%s", what, err, page)
	}
	return result
}

// call writes a call of a JavaScript function with string arguments.
func call(function string, args []string) string {
	list, _ := json.Marshal(append([]string{}, args...)) // strings always encode
	return fmt.Sprintf("(%s)(...%s)", function, list)
}

// Eval calls a JavaScript function in the page and returns its result.
func Eval[T any](t *Tab, function string, args ...string) T {
	t.tb.Helper()
	expression := call(function, args)
	return run(t, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Until waits for a JavaScript function to return something true.
func (t *Tab) Until(function string, args ...string) {
	t.tb.Helper()
	const poll = `(async () => { while (!%s) await new Promise((wake) => setTimeout(wake, 5)); return true })()`
	expression := call(function, args)
	run(t, "wait for "+expression, chromedp.Evaluate[bool](fmt.Sprintf(poll, expression), chromedp.EvalAwaitPromise))
}

// Settle waits until everything that the tab has sent is answered.
func (t *Tab) Settle() {
	t.tb.Helper()
	t.Until(`() => document.body.ariaBusy === "false"`)
}

// Visit loads an address.
func (t *Tab) Visit(url string) {
	t.tb.Helper()
	run(t, "visit "+url, chromedp.Navigate(url))
	t.Settle()
}

// Resize changes the size of the tab.
func (t *Tab) Resize(s Screen) {
	t.tb.Helper()
	run(t, "resize", chromedp.EmulateViewport(s.Width, s.Height, chromedp.EmulateScale(s.Scale)))
}

// Texts returns the text of every element that a CSS selector matches.
func (t *Tab) Texts(selector string) []string {
	t.tb.Helper()
	return Eval[[]string](t, `(s) => Array.from(document.querySelectorAll(s), (e) => e.textContent)`, selector)
}

// Text returns those texts, one on each line.
func (t *Tab) Text(selector string) string {
	t.tb.Helper()
	return strings.Join(t.Texts(selector), "\n")
}

// WaitText waits until an element that the selector matches contains a text.
func (t *Tab) WaitText(selector, text string) {
	t.tb.Helper()
	t.Until(`(s, text) => [...document.querySelectorAll(s)].some((e) => e.textContent.includes(text))`, selector, text)
}

// Click clicks the last element that the selector matches and that contains a text, and does not wait.
func (t *Tab) Click(selector, text string) {
	t.tb.Helper()
	at := Eval[[2]float64](t, `(s, text) => {
		const target = [...document.querySelectorAll(s)].findLast((e) => e.textContent.includes(text));
		if (!target) throw new Error("there is no such element");
		target.scrollIntoView({ block: "nearest" });
		const { x, y, width, height } = target.getBoundingClientRect();
		const middle = [x + width / 2, y + height / 2];
		if (!target.contains(document.elementFromPoint(...middle))) throw new Error("the element is covered");
		return middle;
	}`, selector, text)
	run(t, "click", chromedp.MouseClickXY(at[0], at[1]))
}

// Press clicks, and waits for the answer.
func (t *Tab) Press(selector, text string) {
	t.tb.Helper()
	t.Click(selector, text)
	t.Settle()
}

// Keys types into whatever has the focus, and waits for any answer. Package kb names the special keys.
func (t *Tab) Keys(keys string) {
	t.tb.Helper()
	run(t, "type "+keys, chromedp.KeyEvent(keys))
	t.Settle()
}

// Command types a line into the command box and sends it.
func (t *Tab) Command(line string) {
	t.tb.Helper()
	t.Click("#command", "")
	t.Keys(line + kb.Enter)
}

// Screenshot returns the first element that the selector matches, as a PNG. It must fit the screen.
func (t *Tab) Screenshot(selector string) []byte {
	t.tb.Helper()
	Eval[bool](t, `async (s) => {
		await Promise.all(Array.from(document.images, (image) => image.decode()));
		document.querySelector(s).scrollIntoView({ block: "nearest" });
		for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
		return true;
	}`, selector)
	return run(t, "take a screenshot", chromedp.Screenshot(chromedp.CSS(selector)))
}
