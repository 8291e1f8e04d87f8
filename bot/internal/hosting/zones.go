package hosting

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"pegmine/bot/internal/ui"
	"pegmine/locales"
	"pegmine/store"
)

//go:embed zones.txt
var zoneList string

// city is a place that names a time zone.
type city struct {
	name, zone string
	// These are as foldZone leaves them.
	foldedName, foldedZone string
}

func newCity(name, zone string) city { return city{name, zone, foldZone(name), foldZone(zone)} }

const utc = "UTC"

var cities = sync.OnceValue(func() []city {
	all := []city{newCity(utc, utc)}
	for line := range strings.Lines(zoneList) {
		if zone, name, _ := strings.Cut(strings.TrimSpace(line), " "); zone != "#" {
			all = append(all, newCity(cmp.Or(name, strings.ReplaceAll(path.Base(zone), "_", " ")), zone))
		}
	}
	return all
})

// suggested are offered before anything is typed.
var suggested = []string{
	utc, "Los Angeles", "Denver", "Chicago", "New York", "Mexico City", "Sao Paulo", "London", "Paris", "Berlin", "Kyiv", "Istanbul",
	"Moscow", "Dubai", "Mumbai", "Bangkok", "Jakarta", "Singapore", "Beijing", "Seoul", "Tokyo", "Sydney", "Auckland",
}

func foldZone(text string) string {
	return locales.Fold(strings.Join(strings.Fields(strings.ReplaceAll(text, "_", " ")), " "))
}

var (
	offset = regexp.MustCompile(`^(?:utc|gmt)? ?([+−-]) ?(\d\d?)(?::?00)?$`)
	// zoneForm leaves out names such as EST, which would miss summer time, and the
	// paths that only this machine's own files would take.
	zoneForm = regexp.MustCompile(`^[A-Z][A-Za-z]+(/[A-Z][\w+-]*){1,2}$`)
)

// readZone takes a zone's name, a city, an offset in whole hours, or a suggestion's name.
func readZone(text string) (zone string, ok bool) {
	text, _, _ = strings.Cut(text, "·")
	typed := foldZone(text)
	if i := slices.IndexFunc(cities(), func(c city) bool { return c.foldedName == typed || c.foldedZone == typed }); i >= 0 {
		return cities()[i].zone, true
	}
	zone = strings.TrimSpace(text)
	if m := offset.FindStringSubmatch(typed); m != nil {
		hours, _ := strconv.Atoi(m[2]) // two digits
		// These zones have their signs the other way round.
		if m[1] == "+" {
			hours = -hours
		}
		zone = fmt.Sprintf("Etc/GMT%+d", hours)
	}
	if !zoneForm.MatchString(zone) {
		return "", false
	}
	_, err := time.LoadLocation(zone)
	return zone, err == nil
}

// zoneName writes a zone as people know it, with the time there.
func zoneName(name string, c store.Calendar, now time.Time) string {
	local := now.In(c.Location())
	if name == "" {
		name = strings.ReplaceAll(path.Base(cmp.Or(c.Zone, utc)), "_", " ")
	}
	if strings.HasPrefix(c.Zone, "Etc/GMT") {
		name = local.Format("UTC-07")
	}
	return ui.Dots(name, local.Format("15:04"))
}

func suggestZones(_ context.Context, r *ui.Request) (ui.Reply, error) {
	typed := foldZone(r.String(optionZone))
	var first, rest []city
	for _, c := range cities() {
		switch {
		case typed == "" && !slices.Contains(suggested, c.name):
		case strings.HasPrefix(c.foldedName, typed):
			first = append(first, c)
		case strings.Contains(c.foldedZone, typed):
			rest = append(rest, c)
		}
	}
	found := slices.Concat(first, rest)
	if zone, ok := readZone(r.String(optionZone)); ok && len(found) == 0 {
		found = []city{newCity(zone, zone)}
	}
	var all []ui.Suggestion
	for _, c := range found[:min(len(found), ui.MaxChoices)] {
		all = append(all, ui.Offer(zoneName(c.name, store.Calendar{Zone: c.zone}, r.Now), c.name))
	}
	return ui.Suggest(all...), nil
}
