package picture

import (
	"image"
	"slices"

	"pegmine/engine/minesweeper"
)

// Place is an area that a button leads to.
type Place struct {
	Area minesweeper.Area
	// Label is one or two digits or capitals.
	Label string
}

// place is a Place in pixels.
type place struct {
	outline, badge image.Rectangle
	label          canvas
}

// A phone shrinks every picture to about 260 pixels, so a badge's height is a
// share of the picture's longer side: between these two, as its area allows.
const smallestBadge, largestBadge = 20, 12

func (s *scene) addPlaces(places []Place) {
	side := max(s.bounds().Dx(), s.bounds().Dy())
	for _, p := range places {
		outline := s.rect(p.Area).Intersect(s.rect(s.window))
		if outline.Empty() {
			continue
		}
		height := max(side/smallestBadge, min(side/largestBadge, outline.Dy()/2))
		label := newCanvas(height*6/5, height, inkBlack)
		label.text(inkWhite, p.Label, label.Rect.Inset(height/7))
		label.outline(label.Rect, height/20, inkWhite)
		centred := label.Rect.Add(outline.Min.Add(outline.Max).Sub(label.Rect.Max).Div(2))
		s.places = append(s.places, place{outline, s.freeSpot(centred), label})
	}
}

// freeSpot moves a badge as little as it can to be in the picture and clear of the others.
func (s *scene) freeSpot(badge image.Rectangle) image.Rectangle {
	const reach = 28
	free := func(r image.Rectangle) bool {
		return r.In(s.bounds()) && !slices.ContainsFunc(s.places, func(p place) bool { return p.badge.Overlaps(r) })
	}
	if free(badge) {
		return badge
	}
	best, least, step := badge, 2*reach*reach+1, badge.Dy()/4
	for down := -reach; down <= reach; down++ {
		for right := -reach; right <= reach; right++ {
			r, distance := badge.Add(image.Pt(right, down).Mul(step)), right*right+down*down
			if distance < least && free(r) {
				best, least = r, distance
			}
		}
	}
	return best
}

func (p place) thickness() int { return p.badge.Dy() / 10 }

// shows reports whether the outline or the badge has any pixel in a rectangle.
func (p place) shows(r image.Rectangle) bool {
	return r.Overlaps(p.badge) || r.Overlaps(p.outline) && !r.In(p.outline.Inset(p.thickness()))
}

func (s *scene) drawPlaces(c canvas) {
	for _, p := range s.places {
		if c.Rect.Overlaps(p.outline) {
			c.outline(p.outline, p.thickness(), inkBlack)
		}
	}
	for _, p := range s.places {
		c.put(p.label, p.badge.Min)
	}
}
