"""Each game's options and details, generated from `proto/`."""
