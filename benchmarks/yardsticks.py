"""The two programs that `benchmarks.latency` sets beside the game. Each obeys typed lines.

floor: a bare sounddevice stream with a 60 ms buffer, and a sound that is ready.
stock: `pyttsx3.say`, and with "stock-listening", Moonshine's own end-of-speech detection too.
"""

import queue
import sys
import threading

import numpy as np

STOP = "stop"
READY = "Ready for lines"
ANSWER = "Five makes 15."


def floor() -> None:
    import sounddevice

    tone = np.sin(np.arange(48_000, dtype=np.float32) / 10)[:, None] / 4
    sounding = threading.Event()

    def fill(block: np.ndarray, count: int, *_: object) -> None:
        block[:] = tone[:count] if sounding.is_set() else 0

    with sounddevice.OutputStream(48_000, channels=2, latency=0.06, callback=fill):
        print(READY)
        for line in sys.stdin:
            if line.strip() == STOP:
                sounding.clear()
            else:
                sounding.set()


def stock(*, listening: bool) -> None:
    import pyttsx3

    engine = pyttsx3.init()
    engine.setProperty("rate", 190)
    sentences: queue.SimpleQueue[str] = queue.SimpleQueue()

    def read_lines() -> None:
        for line in sys.stdin:
            if line.strip() == STOP:
                engine.stop()
            else:
                sentences.put(line)

    if listening:
        from moonshine_voice.mic_transcriber import MicTranscriber
        from moonshine_voice.transcriber import LineCompleted
        from moonshine_voice.utils import get_model_path

        microphone = MicTranscriber(str(get_model_path("tiny-en")))
        microphone.add_listener(
            lambda event: isinstance(event, LineCompleted) and sentences.put(ANSWER)
        )
        microphone.start()
    threading.Thread(target=read_lines, daemon=True).start()
    print(READY)
    while True:
        engine.say(sentences.get())
        engine.runAndWait()


if __name__ == "__main__":
    if sys.argv[1] == "floor":
        floor()
    else:
        stock(listening=sys.argv[1] == "stock-listening")
