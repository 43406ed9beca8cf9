package ipynb_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/course/ipynb"
)

func TestExtractAnswerFragmentsRecoversMalformedCells(t *testing.T) {
	const head, file = "%%exercise best-plane\n", "package bestplane\n\nfunc F() {}\n"
	whole, headless := ipynb.AnswerFragment{ID: "best-plane", PackageName: "bestplane", Source: file}, ipynb.AnswerFragment{PackageName: "bestplane", Source: file}
	for cell, expected := range map[string][]ipynb.AnswerFragment{
		head + file:                            {whole},
		"// mine\n" + head + file:              {whole},
		"# " + head + file:                     {whole},
		"// " + head + file:                    {whole},
		"% Exercise best-plane\n" + file:       {whole},
		file + head:                            {whole},
		"Mine:\n```go\n" + head + file + "```": {whole},
		head + file + head + file:              {whole, whole},
		file:                                   {headless},
		"# Jane\n" + file:                      {headless},
		"x := 1":                               {{Source: "x := 1\n"}},
		"The package geom has `%%exercise`":    {{Source: "The package geom has `%%exercise`\n"}},
	} {
		assert.Equal(t, expected, ipynb.ExtractAnswerFragments(cell), cell)
	}
}
