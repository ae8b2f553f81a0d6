"""Files on disk: settings, rules, records, saved games, statistics and learned voices."""
