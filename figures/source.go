package figures

import (
	"fmt"
	"strings"

	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/source"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// Listing is the syntax-highlighted source code that [Source] returns.
type Listing struct{ declarations []source.Declaration }

// Source shows the declarations in names from the files under reference/, each with its doc comment:
// "geom.Overlap", "geom.AABB", "brute.Phase.Pairs". A constant or variable includes its group. An assembly
// routine is named with its extension, as in "fast.sweep.s".
//
// The course is the directory in BROADPHASE_ROOT, or else the one that contains the
// working directory. The files are read at each call.
func Source(names ...string) *Listing {
	if len(names) == 0 {
		validate.Panicf(`Source needs a name, such as "geom.Overlap"`)
	}
	root, err := source.FindCourseRoot()
	validate.PanicOnError(err)
	l := &Listing{}
	for _, name := range names {
		d, err := source.FindDeclaration(root, name)
		validate.PanicOnError(err)
		if last := len(l.declarations) - 1; last >= 0 && l.declarations[last].File == d.File {
			l.declarations[last].Text += "\n\n" + d.Text
		} else {
			l.declarations = append(l.declarations, d)
		}
	}
	return l
}

// String returns the code, with each file's path as a comment.
func (l *Listing) String() string {
	return strings.Join(slicex.Map(l.declarations, func(d source.Declaration) string { return "// " + d.File + "\n\n" + d.Text }), "\n\n")
}

// HTML returns the highlighted code on a light background. It uses only the inline styles that JupyterLab's
// sanitiser allows in an untrusted notebook.
func (l *Listing) HTML() string {
	var b strings.Builder
	for _, d := range l.declarations {
		fmt.Fprintf(&b, `<div class="bp-source %s" style="max-width:900px;margin:4px 0;border:1px solid #dde1e7;border-radius:8px;overflow:hidden;background-color:#fbfcfd">`+
			`<div style="padding:5px 14px;background-color:#eef1f5;color:#4b5563;font-size:12px">%s</div>`+
			`<pre style="margin:0;padding:10px 14px;overflow:auto;white-space:pre;background-color:#fbfcfd;color:#1f2937;font-size:13px;line-height:1.45">%s</pre></div>`,
			textfmt.NoMathJaxClasses, textfmt.EscapeMarkup(d.File), d.HighlightHTML())
	}
	return b.String()
}

// SimpleRender returns the MIME bundle that the kernel displays.
func (l *Listing) SimpleRender() map[string]any {
	return map[string]any{"text/html": l.HTML(), "text/plain": l.String()}
}
