package hosting

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"pegmine/bot/internal/ui"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

var (
	span = regexp.MustCompile(`^(\d{1,6}(?:[.,]\d{1,3})?) ?([a-z]*)\.?,? ?(?:and )?`)
	// clockTime is a time of day, with or without a date before it.
	clockTime = regexp.MustCompile(`^(?:(today|tomorrow|\d{4}[-/.]\d\d?[-/.]\d\d?)(?:[ t,]+|$))?(?:(?:at )?(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\.?)?)?$`)
	// dayLast is the other order, as in 8pm tomorrow.
	dayLast = regexp.MustCompile(`^(.+?),? (today|tomorrow)$`)
)

func unit(word string) time.Duration {
	switch strings.TrimSuffix(word, "s") {
	case "m", "min", "minute":
		return time.Minute
	case "h", "hr", "hour":
		return time.Hour
	case "d", "day":
		return day
	case "w", "week":
		return 7 * day
	}
	return 0
}

const day = 24 * time.Hour

// tidy folds what was typed, and takes a suggestion's name back to its value, which ends it.
func tidy(text string) string {
	if i := strings.LastIndex(text, "·"); i >= 0 {
		text = text[i+len("·"):]
	}
	return strings.Join(strings.Fields(locales.Fold(text)), " ")
}

// readLength takes 45m, 2 hours, 1h30 or 1.5 days. A bare number is of minutes.
func readLength(text string) (length time.Duration, ok bool) {
	rest := tidy(text)
	for rest != "" {
		m := span.FindStringSubmatch(rest)
		if m == nil {
			return 0, false
		}
		size := unit(m[2])
		if rest = rest[len(m[0]):]; m[2] == "" && rest == "" {
			size = time.Minute
		}
		n, _ := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // the pattern allows nothing else
		if size == 0 {
			return 0, false
		}
		// Anything past a year is as much too long as a year is, and could overflow.
		length, ok = length+time.Duration(min(n*float64(size), float64(365*day))), true
	}
	return length, ok
}

// readStart takes now, a delay such as in 2h, or a time of day in a zone, with or without a date.
// Without a date it is the next such time.
func readStart(text string, now time.Time, zone *time.Location) (time.Time, bool) {
	text = tidy(text)
	if text == "" || text == "now" {
		return now, true
	}
	m := clockTime.FindStringSubmatch(dayLast.ReplaceAllString(text, "$2 $1"))
	if m == nil {
		delay, ok := readLength(strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(text, "in "), "+"), " from now"))
		return now.Add(delay), ok
	}
	date, hourText, minuteText, half := m[1], m[2], m[3], m[4]
	hour, _ := strconv.Atoi(hourText) // empty is midnight
	minute, _ := strconv.Atoi(minuteText)
	// A bare number could be an hour or a delay.
	if hour > 23 || minute > 59 || half != "" && (hour < 1 || hour > 12) || date == "" && minuteText == "" && half == "" {
		return now, false
	}
	if half != "" {
		hour %= 12
	}
	if half == "p" {
		hour += 12
	}
	// In UTC, so that adding a day meets no summer time.
	on := store.Calendar{Zone: zone.String()}.Day(now).Start()
	if date == "tomorrow" {
		on = on.AddDate(0, 0, 1)
	} else if date != "" && date != "today" {
		var err error
		if on, err = time.Parse("2006-1-2", strings.NewReplacer("/", "-", ".", "-").Replace(date)); err != nil {
			return now, false
		}
	}
	start := time.Date(on.Year(), on.Month(), on.Day(), hour, minute, 0, 0, zone)
	switch {
	case start.Equal(now.Truncate(time.Minute)):
		start = now
	case date == "" && start.Before(now):
		start = time.Date(on.Year(), on.Month(), on.Day()+1, hour, minute, 0, 0, zone)
	}
	return start, true
}

// lengthName writes a length in its largest whole unit.
func lengthName(s render.Style, d time.Duration) string {
	switch {
	case d%day == 0:
		return s.Count("count.days", int(d/day), nil)
	case d%time.Hour == 0:
		return s.Count("count.hours", int(d/time.Hour), nil)
	}
	return s.Count("count.minutes", int(d/time.Minute), nil)
}

// longestEcho is the longest text that a suggestion's name repeats, as that must not be cut.
const longestEcho = ui.ChoiceLength / 2

func suggestLengths(_ context.Context, r *ui.Request) (ui.Reply, error) {
	texts := []string{"15m", "30m", "1h", "2h", "6h", "1d", "2d", "7d"}
	typed := tidy(r.String(optionLength))
	if _, ok := readLength(typed); ok && len(typed) <= longestEcho {
		texts = []string{typed}
	}
	var all []ui.Suggestion
	for _, text := range texts {
		length, _ := readLength(text)
		all = append(all, ui.Offer(ui.Dots(lengthName(ui.WordsFor(r).Style, length), text), text))
	}
	return ui.Suggest(all...), nil
}

const dateAndTime = "2006-01-02 15:04"

// suggestStarts shows how a start is understood, in the server's zone.
func (h Host) suggestStarts(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	setup, err := h.Core.Setup(ctx, r.Call)
	zone := setup.Calendar.Location()
	texts := []string{"now", "15m", "1h", "12:00", "18:00", "20:00"}
	typed := tidy(r.String(optionStart))
	if _, ok := readStart(typed, r.Now, zone); ok && typed != "" && len(typed) <= longestEcho {
		texts = []string{typed}
	}
	var all []ui.Suggestion
	for _, text := range texts {
		start, _ := readStart(text, r.Now, zone)
		name := start.In(zone).Format(dateAndTime + " MST")
		if start.Equal(r.Now) {
			name = ui.WordsFor(r).Text("tournament.now")
		}
		all = append(all, ui.Offer(ui.Dots(name, text), text))
	}
	return ui.Suggest(all...), err
}
