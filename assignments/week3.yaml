format: 1
title: Week 3
notebooks: [04, 05, 06]
# The notebooks include the project own-containers. To exclude it: except: [own-containers]
