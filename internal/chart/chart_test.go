package chart

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pegmine/internal/tile"
)

const lost = -1

// games are a day apart.
func games(values ...float64) (results []Result) {
	for i, v := range values {
		results = append(results, Result{At: time.Date(2026, 9, 1+i, 0, 0, 0, 0, time.UTC), Won: v != lost, Value: v})
	}
	return results
}

// painted encloses the pixels of a colour.
func painted(t rapid.TB, c Chart, colour tile.Colour) (r image.Rectangle) {
	img, err := png.Decode(bytes.NewReader(c.PNG))
	if err != nil {
		t.Fatal(err)
	}
	rgba := img.(*image.RGBA)
	for y := range rgba.Rect.Dy() {
		for x := range rgba.Rect.Dx() {
			if rgba.RGBAAt(x, y) == colour.Opaque() {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if !r.In(rgba.Rect.Inset(margin / 3)) {
		t.Errorf("colour %06x reaches the edge: %v", colour, r)
	}
	return r
}

func TestFigures(t *testing.T) {
	type figures struct {
		wins, losses, offScale, window int
		earlier, later                 float64
	}
	for name, test := range map[string]struct {
		unit   Unit
		values []float64
		want   figures
	}{
		"one win":              {Rows, []float64{4}, figures{wins: 1}},
		"two wins far apart":   {Seconds, []float64{30, 9000}, figures{wins: 2}},
		"only losses":          {Rows, []float64{lost, lost}, figures{losses: 2}},
		"getting better":       {Rows, []float64{8, 7, lost, 6, 5, 3}, figures{5, 1, 0, 2, 7.5, 4}},
		"a game left all day":  {Seconds, []float64{90, 80, 86400, 60, 50}, figures{5, 0, 1, 2, 85, 55}},
		"rows are never off":   {Rows, []float64{1, 1, 1, 99}, figures{4, 0, 0, 2, 1, 50}},
		"only the latest show": {Rows, append([]float64{lost, 9}, slices.Repeat([]float64{5}, MostResults)...), figures{100, 0, 0, 10, 5, 5}},
	} {
		results := games(test.values...)
		slices.Reverse(results)
		c := Draw(results, test.unit)
		if got := (figures{c.Wins, c.Losses, c.OffScale, c.Window, c.Earlier, c.Later}); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
		for colour, want := range map[tile.Colour]bool{winColour: c.Wins > 0, lossColour: c.Losses > 0, lineColour: c.Window > 0, textColour: true} {
			if got := !painted(t, c, colour).Empty(); got != want {
				t.Errorf("%s: colour %06x is shown: %t", name, colour, got)
			}
		}
	}
	if Draw(nil, Rows).PNG != nil {
		t.Error("no results have a picture")
	}
}

func TestBetterIsLowerAndLaterIsToTheRight(t *testing.T) {
	c := Draw(games(9, 9, 3, 3, 3, 3, lost), Rows)
	wins, line, losses := painted(t, c, winColour), painted(t, c, lineColour), painted(t, c, lossColour)
	if losses.Max.Y > wins.Min.Y || losses.Max.X <= wins.Max.X || line.Min.X <= wins.Min.X {
		t.Errorf("wins in %v, their average in %v, losses in %v", wins, line, losses)
	}
	s := newSeries(games(9, 3), Rows)
	if a := newAxis(s.wins, Rows); a.share(3) >= a.share(9) {
		t.Errorf("%+v runs downwards", a)
	}
}

func TestTheAxisHoldsEveryWinInAFewSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := rapid.SampledFrom([]Unit{Rows, Seconds}).Draw(t, "unit")
		s := newSeries(games(rapid.SliceOfN(rapid.Float64Range(0, 1e8), 1, MostResults).Draw(t, "values")...), unit)
		a := newAxis(s.wins, unit)
		if steps := (a.high - a.low) / a.step; steps < 1 || steps > mostSteps || a.low < 0 {
			t.Fatalf("%+v", a)
		}
		for _, win := range s.wins {
			if share := a.share(win.value); share < 0 || share > 1 {
				t.Fatalf("%v is off %+v", win.value, a)
			}
		}
	})
}

func TestTimesReadAsOnAClock(t *testing.T) {
	if short, long := (axis{unit: Seconds, high: 120}).label(65), (axis{unit: Seconds, high: 7200}).label(3725); short != "1:05" || long != "1:02:05" {
		t.Errorf("%s and %s", short, long)
	}
}

func BenchmarkDraw(b *testing.B) {
	results := games(slices.Repeat([]float64{95, 61, lost, 120, 77}, MostResults/5)...)
	var c Chart
	for b.Loop() {
		c = Draw(results, Seconds)
	}
	b.ReportMetric(float64(len(c.PNG)), "bytes")
}
