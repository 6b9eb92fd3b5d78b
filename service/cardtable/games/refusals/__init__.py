"""Each game's refusals, in three languages, kept apart so that its module reads like its rulebook."""
