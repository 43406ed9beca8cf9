# The conda environment for Binder, repo2docker images for JupyterHub, and the devcontainer.
channels: [conda-forge]
dependencies:
  - go-nocgo=1.26
  - jupyterlab>=4,<5
  - anywidget>=0.9,<0.12
  - jupyterlab_widgets>=3,<4
