# Watching rules for their author.
