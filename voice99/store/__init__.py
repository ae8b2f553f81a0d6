"""Files on disk: settings, rules, records, saved games and statistics."""
