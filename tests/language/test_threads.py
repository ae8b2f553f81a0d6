"""The session and the listener may be the first to use the grammar at the same moment."""

import threading

from voice99.language.grammar.templates import any_of


def test_two_threads_can_compile_templates_at_once():
    inner, other, results = any_of("five"), any_of("yes"), []
    reading = threading.Thread(target=lambda: results.append(other.whole(("yes",))), daemon=True)

    class InterruptedSlot:
        sentences = staticmethod(inner.sentences)

        @property
        def starts(self):
            if reading.ident is None:
                reading.start()
                reading.join(0.2)  # long enough for it to take any lock that it can
            return inner.starts

    outer = any_of("play <card>", card=InterruptedSlot())
    listing = threading.Thread(target=lambda: results.append(outer.sentences()), daemon=True)
    listing.start()
    for thread in (listing, reading):
        thread.join(10)
    assert sorted(results, key=str) == [True, ["play five"]]
