package jupyter_test

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/jupyter"
	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/internal/testkit/jupytertest"
)

const forwardedHost = "my-codespace-8888.forward.test"

// A labServer is a JupyterLab that the test started on the loopback address.
type labServer struct{ URL, Token string }

// startLab starts JupyterLab with the environment variables that Codespaces sets.
func startLab(t *testing.T, args []string) (server labServer) {
	c := jupytertest.FindCourse(t)
	install, found := jupyter.Find(c, jupyter.StudentTools)
	if !found {
		_, install = jupytertest.SetUp(t)
	}
	home := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cmd := install.NewLabCommand(ctx, c.Root, course.GetNotebookPath("00-welcome"), append(args, "--no-browser", "--port=0")...)
	jupyter.IsolateCommand(cmd, home)
	cmd.Env = append(cmd.Env, "CODESPACE_NAME=my-codespace", "GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN=forward.test")
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // reports the cancellation
	})
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		paths, _ := filepath.Glob(filepath.Join(jupyter.GetIsolatedDir(home, jupyter.EnvRuntimeDir), "jpserver-*.json"))
		require.Len(collect, paths, 1)
		data, _ := os.ReadFile(paths[0])
		require.NoError(collect, json.Unmarshal(data, &server))
		response, err := http.Get(server.URL + "api")
		require.NoError(collect, err)
		require.NoError(collect, response.Body.Close())
	}, 2*time.Minute, 100*time.Millisecond)
	return server
}

func (s labServer) sendRequest(t *testing.T, path, host string, header http.Header) (status int, cookies []*http.Cookie) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+path, nil)
	require.NoError(t, err)
	request.Host, request.Header = host, header
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, response.Cookies()
}

// openWebSocket logs in with token and opens a WebSocket with the cookie, as a browser does. It returns both statuses.
func (s labServer) openWebSocket(t *testing.T, host, origin, token string) (statuses [2]int) {
	var cookies []*http.Cookie
	statuses[0], cookies = s.sendRequest(t, "api/status?token="+token, host, http.Header{})
	header := http.Header{
		"Origin": {origin}, "Connection": {"Upgrade"}, "Upgrade": {"websocket"},
		"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
	}
	for _, cookie := range cookies {
		header.Add("Cookie", cookie.Name+"="+cookie.Value)
	}
	statuses[1], _ = s.sendRequest(t, "api/events/subscribe", host, header)
	return statuses
}

func TestOnlyDevcontainerAcceptsForwardedHeaders(t *testing.T) {
	var devcontainer struct{ PostAttachCommand string }
	require.NoError(t, json.Unmarshal([]byte(coursetest.ReadFile(t, coursetest.FindCourse(t), ".devcontainer/devcontainer.json")), &devcontainer))
	args, found := strings.CutPrefix(devcontainer.PostAttachCommand, "go run . lab -- ")
	require.True(t, found)
	local, container := startLab(t, nil), startLab(t, strings.Fields(args))

	accepted := [2]int{http.StatusOK, http.StatusSwitchingProtocols}
	rejectedOrigin := [2]int{http.StatusOK, http.StatusForbidden}
	rejected := [2]int{http.StatusForbidden, http.StatusForbidden}
	for _, test := range []struct {
		host, origin                     string
		expectedLocal, expectedContainer [2]int
	}{
		{"localhost:8888", "http://localhost:8888", accepted, accepted},
		{forwardedHost, "https://" + forwardedHost, rejected, accepted},
		{"localhost:8888", "https://" + forwardedHost, rejectedOrigin, accepted},
		{"localhost:8889", "https://my-codespace-8889.forward.test", rejectedOrigin, accepted},
		{"other-8888.forward.test", "https://other-8888.forward.test", rejected, rejected},
		{forwardedHost, "https://other-8888.forward.test", rejected, rejectedOrigin},
		{forwardedHost, "https://" + forwardedHost + ".other.test", rejected, rejectedOrigin},
	} {
		assert.Equal(t, test.expectedLocal, local.openWebSocket(t, test.host, test.origin, local.Token), "local: %v", test)
		assert.Equal(t, test.expectedContainer, container.openWebSocket(t, test.host, test.origin, container.Token), "devcontainer: %v", test)
	}
	assert.Equal(t, rejected, container.openWebSocket(t, forwardedHost, "https://"+forwardedHost, ""), "the token is required")
}
