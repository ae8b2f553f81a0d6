"""The child process that listens. If it loses its stream, it exits and is replaced.

The microphone opens before anything heavy is imported, and keeps what is said while the rest loads.
For `voice99 doctor`, the child is started as a probe instead, and only tries the microphone.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from voice99.audio.child_process import Failure, Parent
from voice99.audio.input import messages
from voice99.audio.input.microphone import Microphone, examine
from voice99.audio.libraries import UnusableError, cause_of
from voice99.audio.loopback import Loopback
from voice99.audio.recognisers import Recogniser


def main(parent: Parent[messages.ListenOrder, messages.ListenNews]) -> None:
    """The arguments are the loopback's address and, optionally, a microphone to open at once."""
    address, *wanted = sys.argv[1:]
    # Loading has its own thread, so that a frozen sound server is not blamed on the model.
    loading = ThreadPoolExecutor(1).submit(_load, parent)
    microphone = None
    with suppress(UnusableError):  # the loop tries again, and reports the failure
        microphone = Microphone(wanted[0]) if wanted else None
    recogniser = loading.result()

    from voice99.audio.input.loop import ListeningLoop

    ListeningLoop(parent, recogniser, Loopback(address)).run(microphone)


def _load(parent: Parent[messages.ListenOrder, messages.ListenNews]) -> Recogniser:
    while not isinstance(order := parent.receive(), messages.LoadRecogniser):
        pass
    try:
        recogniser = order.driver.load(order.phrases)
    except UnusableError as error:
        parent.send(Failure(str(error), cause_of(error)))
        os._exit(0)

    from voice99.audio.samples import silence

    recogniser.recognise(silence(0.5))  # the first run is slow, and a bad model may crash in it
    if order.wholly:
        recogniser.write(silence(0.5))
    parent.send(messages.RecogniserLoaded(recogniser.learns, recogniser.shortcoming))
    return recogniser


if __name__ == "__main__":
    if sys.argv[1] == "probe":
        messages.PROBE.serve(lambda parent: parent.send(examine(sys.argv[2])))
    messages.LISTEN.serve(main)
