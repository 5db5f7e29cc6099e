"""What scripts/lichess-bot adds to lichess-bot: config files, hooks and option validation."""
