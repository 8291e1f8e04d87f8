package chart

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"time"

	"pegmine/internal/tile"
	"pegmine/internal/tile/shape"
)

// The chart has a background of its own, so both themes show it alike.
const (
	background tile.Colour = 0x232b3b
	gridColour tile.Colour = 0x3a465e
	textColour tile.Colour = 0xe4e9f2
	winColour  tile.Colour = 0x55acee
	lineColour tile.Colour = 0xfdcb58
	lossColour tile.Colour = 0xf0485c
)

// Sizes are in pixels, of which a phone shows two as one.
const (
	width      = 560
	margin     = 18
	textHeight = 17
	digitWidth = 13.5
	// A lane holds the losses, the wins that are off the scale, or the dates.
	laneHeight = 34
	plotHeight = 220
	// The marks shrink between these radii as the games crowd together.
	largestMark, smallestMark = 9, 4
)

var pt = shape.Pt

// drawing is a chart's shapes, which are added from the top down.
type drawing struct {
	series
	// left and right are the ends of the grid, and bottom is how far down the chart has come.
	left, right, bottom float64
	// Shapes of one colour are painted together.
	grid, text, dots, line, bars shape.Shape
}

func (s series) draw() []byte {
	d := drawing{series: s, left: 2*margin + digitWidth, right: width - margin, bottom: margin}
	var scale axis
	if len(s.wins) > 0 {
		scale = newAxis(s.wins, s.unit)
		d.left = 2*margin + textWidth(scale.label(scale.high))
	}
	if len(s.losses) > 0 {
		d.addLosses()
	}
	if len(s.offScale) > 0 {
		d.addOffScale()
	}
	if len(s.wins) > 0 {
		d.addWins(scale)
	}
	d.addDates()
	return encode(int(d.bottom), []tile.Layer{
		{Colour: gridColour, Shape: d.grid}, {Colour: textColour, Shape: d.text}, {Colour: lossColour, Shape: d.bars},
		{Colour: winColour, Shape: d.dots}, {Colour: lineColour, Shape: d.line},
	})
}

// spacing is the room for each game. Games are evenly spaced, however long lay between them.
func (d *drawing) spacing() float64 { return (d.right - d.left) / float64(len(d.results)) }

func (d *drawing) x(game int) float64 { return d.left + (float64(game)+0.5)*d.spacing() }

func (d *drawing) radius() float64 { return min(max(d.spacing()/2, smallestMark), largestMark) }

// lane takes the next lane, and returns its middle.
func (d *drawing) lane() float64 {
	d.bottom += laneHeight
	return d.bottom - laneHeight/2
}

func (d *drawing) addLosses() {
	const arm, stroke, rim = 7, 4, 4
	x, y, half := d.left-margin-arm, d.lane(), min(d.spacing()*0.4, largestMark)
	d.grid = append(d.grid, shape.Box(pt(d.left, y-largestMark-rim), pt(d.right, y+largestMark+rim), rim)...)
	d.bars = append(d.bars, shape.Line(stroke, pt(x-arm, y-arm), pt(x+arm, y+arm))...)
	d.bars = append(d.bars, shape.Line(stroke, pt(x-arm, y+arm), pt(x+arm, y-arm))...)
	for _, game := range d.losses {
		d.bars = append(d.bars, shape.Box(pt(d.x(game)-half, y-largestMark), pt(d.x(game)+half, y+largestMark), half/4)...)
	}
}

func (d *drawing) addOffScale() {
	const r = largestMark
	y := d.lane()
	for _, game := range d.offScale {
		x := d.x(game)
		d.dots = append(d.dots, shape.Polygon(pt(x, y-r), pt(x+r, y+r), pt(x-r, y+r))...)
	}
}

func (d *drawing) addWins(scale axis) {
	const lineWidth = 5
	foot := d.bottom + margin + plotHeight
	d.bottom = foot + margin/2
	height := func(value float64) float64 { return foot - scale.share(value)*plotHeight }
	for tick := scale.low; tick <= scale.high; tick += scale.step {
		y, label := height(float64(tick)), scale.label(tick)
		d.grid = append(d.grid, shape.Line(2, pt(d.left, y), pt(d.right, y))...)
		d.write(label, d.left-margin-textWidth(label), y)
	}
	for _, win := range d.wins {
		d.dots = append(d.dots, shape.Circle(pt(d.x(win.game), height(win.value)), d.radius())...)
	}
	var points []shape.Point
	for _, mean := range d.average {
		points = append(points, pt(d.x(mean.game), height(mean.value)))
	}
	if points != nil {
		d.line = shape.Line(lineWidth, points...)
	}
}

// addDates writes the first and the last date year first, which no country misreads.
func (d *drawing) addDates() {
	y := d.lane() + margin/3
	d.bottom += margin
	first, last := d.results[0].At.Format(time.DateOnly), d.results[len(d.results)-1].At.Format(time.DateOnly)
	if first == last {
		d.write(first, (d.left+d.right-textWidth(first))/2, y)
		return
	}
	d.write(first, d.left, y)
	d.write(last, d.right-textWidth(last), y)
}

func textWidth(text string) float64 { return digitWidth * float64(len(text)) }

func (d *drawing) write(text string, left, middle float64) {
	d.text = append(d.text, shape.Text(text, pt(left, middle-textHeight/2.0), pt(left+textWidth(text), middle+textHeight/2.0))...)
}

func encode(height int, layers []tile.Layer) []byte {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(background.Opaque()), image.Point{}, draw.Src)
	for _, l := range layers {
		l.Shape = l.Shape.Scale(1 / float64(height))
		l.Paint(img)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer takes every write
	return file.Bytes()
}
