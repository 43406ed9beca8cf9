format: 1
title: Week 5
notebooks: [09, 10]
# The notebooks include the project own-tree. To exclude it: except: [own-tree]
