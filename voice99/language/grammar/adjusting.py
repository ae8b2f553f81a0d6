"""`ways` has moved to `commands`. This goes once nothing imports it."""

from voice99.language.commands import ways as ways
