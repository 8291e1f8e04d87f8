package tile_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pegmine/internal/tile"
)

func pictures(t *testing.T) map[tile.Name]*image.NRGBA {
	t.Helper()
	all := map[tile.Name]*image.NRGBA{}
	for _, each := range slices.Concat(tile.Games()...) {
		img, err := png.Decode(bytes.NewReader(each.PNG()))
		if err != nil || all[each.Name] != nil || !regexp.MustCompile(`^[a-z][a-z0-9]$`).MatchString(string(each.Name)) {
			t.Fatalf("%q is misnamed, named twice or no PNG: %v", each.Name, err)
		}
		all[each.Name] = img.(*image.NRGBA)
	}
	return all
}

// contrast is WCAG's ratio.
func contrast(a, b color.NRGBA) float64 {
	linear := func(v uint8) float64 {
		if v <= 10 {
			return float64(v) / 255 / 12.92
		}
		return math.Pow((float64(v)/255+0.055)/1.055, 2.4)
	}
	light := func(c color.NRGBA) float64 {
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	return max(light(a)/light(b), light(b)/light(a))
}

// fillAndRim are the commonest colours of a tile, and of its outermost three pixels.
func fillAndRim(img *image.NRGBA) (fill, rim color.NRGBA) {
	fills, rims := map[color.NRGBA]int{}, map[color.NRGBA]int{}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			c := img.NRGBAAt(x, y)
			if c.A < 0xff {
				continue
			}
			if fills[c]++; fills[c] > fills[fill] {
				fill = c
			}
			if min(img.NRGBAAt(x-3, y).A, img.NRGBAAt(x+3, y).A, img.NRGBAAt(x, y-3).A, img.NRGBAAt(x, y+3).A) == 0 {
				if rims[c]++; rims[c] > rims[rim] {
					rim = c
				}
			}
		}
	}
	return fill, rim
}

func TestEveryTileStandsOutFromEveryTheme(t *testing.T) {
	themes := map[string]color.NRGBA{
		"dark": {R: 0x31, G: 0x33, B: 0x38}, "black": {},
		"light": {R: 0xff, G: 0xff, B: 0xff}, "light embed": {R: 0xf2, G: 0xf3, B: 0xf5},
	}
	for name, img := range pictures(t) {
		fill, rim := fillAndRim(img)
		for theme, background := range themes {
			if got := max(contrast(fill, background), contrast(rim, background)); got < 3 || rim.A == 0 {
				t.Errorf("%s has %.2f:1 on the %s theme", name, got, theme)
			}
		}
	}
}

// thumbprint is the mean colour of each sixteenth of a tile.
func thumbprint(img *image.NRGBA) []byte {
	var sums [4 * 4 * 4]int
	for y := range 128 {
		for x := range 128 {
			r, g, b, a := img.At(x, y).RGBA()
			for i, v := range []uint32{r, g, b, a} {
				sums[(y/32*4+x/32)*4+i] += int(v >> 8)
			}
		}
	}
	means := make([]byte, len(sums))
	for i, sum := range sums {
		means[i] = byte(sum / (32 * 32))
	}
	return means
}

// The ledger only grows: a retired name may still be uploaded somewhere.
func TestANameKeepsItsArt(t *testing.T) {
	const ledger = "testdata/ledger.txt"
	text, err := os.ReadFile(ledger)
	if err != nil {
		t.Fatal(err)
	}
	pinned := map[tile.Name][]byte{}
	for line := range strings.Lines(string(text)) {
		name, code, _ := strings.Cut(strings.TrimSpace(line), " ")
		if pinned[tile.Name(name)], err = base64.StdEncoding.DecodeString(code); err != nil {
			t.Fatal(err)
		}
	}
	// Machines round an edge differently.
	near := func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }
	all := pictures(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if got := thumbprint(all[name]); pinned[name] == nil {
			t.Errorf("add to %s: %s %s", ledger, name, base64.StdEncoding.EncodeToString(got))
		} else if !slices.EqualFunc(got, pinned[name], near) {
			t.Errorf("%s has changed, and bots keep the old upload: give its family an unused letter", name)
		}
	}
}

func TestAGamesTilesAreUsedOnlyOnceAllAreThere(t *testing.T) {
	all := slices.Concat(tile.Games()...)
	for missing, gone := range all {
		ids := map[string]string{}
		for _, each := range all {
			ids[string(each.Name)] = "1"
		}
		delete(ids, string(gone.Name))
		set, ofPegs := tile.NewSet(ids), missing < len(tile.Games()[0])
		if set.HasPegs() == ofPegs || set.HasCells() != ofPegs {
			t.Errorf("without %s: pegs %t, cells %t", gone.Name, set.HasPegs(), set.HasCells())
		}
	}
}
