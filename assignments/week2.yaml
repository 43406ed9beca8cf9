format: 1
title: Week 2
notebooks: [02, 03]
# The notebooks include the project own-sectors. To exclude it: except: [own-sectors]
