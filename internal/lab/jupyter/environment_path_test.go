package jupyter

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/course"
)

func TestGetEnvironmentsDirAvoidsApostrophes(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	plain, quoted := course.Course{Root: filepath.Join("my", "course")}, course.Course{Root: filepath.Join("Zoë's", "course")}
	assert.Equal(t, plain.CachePath("jupyter", "envs"), getEnvironmentsDir(plain))
	assert.NotContains(t, getEnvironmentsDir(quoted), "Zoë's")
}
