format: 1
title: Week 6
notebooks: [11, 12]
# The notebooks include the project own-grid. To exclude it: except: [own-grid]
