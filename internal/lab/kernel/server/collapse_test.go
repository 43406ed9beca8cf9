package server

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExecuteCollapsesPredictionOutputs(t *testing.T) {
	s := startServer(t)
	for _, tc := range []struct{ code, messageTypes, html string }{
		{"print", "execute_input display_data execute_reply", `<pre[^>]*>a1\n课// Predict first.\nprint\n</pre>`},
		{"print and fail", "execute_input display_data error execute_reply", `<pre[^>]*>1 &lt; 2</pre>`},
		{"live", "execute_input comm_open display_data execute_reply", `<pre[^>]*>n is 1</pre><div[^>]*><bp-live-figure.*`},
	} {
		sent := executeCell(s, predictionMarker+"\n"+tc.code).waitForMessages(t)
		require.Equal(t, tc.messageTypes, joinMessageTypes(sent))
		for _, m := range sent {
			if m.messageType == "display_data" {
				assert.Regexp(t, `(?s)^<details><summary>Show the result</summary>`+tc.html+`</details>$`, m.content["data"].(Object)["text/html"])
			}
		}
	}
	assert.Equal(t, "execute_input error execute_reply", joinMessageTypes(executeCell(s, predictionMarker+"\nfail").waitForMessages(t)), "no empty <details> is published")
	assert.Contains(t, joinMessageTypes(executeCell(s, "print").waitForMessages(t)), "stream", "the next cell is not collapsed")
}
