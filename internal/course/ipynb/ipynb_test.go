package ipynb_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/ipynb"
)

func TestParseInputsAcceptsAnySourceEncoding(t *testing.T) {
	for name, text := range map[string]string{
		"lines":              `{"cells": [{"cell_type": "code", "source": ["a\n", "b"]}]}`,
		"one string":         `{"cells": [{"cell_type": "code", "source": "a\nb"}]}`,
		"malformed metadata": `{"metadata": 7, "cells": [{"cell_type": "code", "id": 1, "metadata": {"jupyter": {"x": "y"}}, "outputs": {}, "source": "a\nb"}]}`,
	} {
		cells, err := ipynb.ParseInputs([]byte(text))
		require.NoError(t, err, name)
		assert.Equal(t, []ipynb.Input{{Type: ipynb.Code, Source: "a\nb"}}, cells, name)
	}
}

func TestParseExerciseInvertsFormatMagicLine(t *testing.T) {
	for _, expected := range []ipynb.Exercise{
		{ID: "overlap", Source: []byte("package overlap\n")},
		{ID: "overlap", ReplaceToken: "0a1b", Source: []byte("package overlap\n")},
		{ID: "overlap", ShowsStepper: true, Source: []byte("package overlap\n")},
		{ID: "overlap", ReplaceToken: "0a1b", ShowsStepper: true, CaseNumber: 12, Source: []byte("package overlap\n")},
	} {
		actual, err := ipynb.ParseExercise(expected.FormatMagicLine() + "\n" + string(expected.Source))
		require.NoError(t, err)
		assert.Equal(t, expected, actual)
	}
}
