"""Goes when its last importer has moved."""

from voice99.store.record_reader import read_record as read_record
