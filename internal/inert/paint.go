package inert

import "github.com/fatih/color"

// Paint defuses a line for a terminal, and then colours it if asked to.
func Paint(text string, colored bool, attributes ...color.Attribute) string {
	if !colored || len(attributes) == 0 {
		return Line(text)
	}
	style := color.New(attributes...)
	style.EnableColor() // the caller has already weighed NO_COLOR and the kind of stream
	return style.Sprint(Line(text))
}
