"""A stand-in for NVDA, for programs that have its `modules` first on their path.

Like the real one, it is found even in sleep mode, and then refuses to speak or to stop. It never
tells when it has finished. It would also read all new text in the terminal, so tests count that.
"""

import textwrap

_PRISM = """
    from collections import defaultdict
    from pathlib import Path
    from types import SimpleNamespace

    FOLDER = Path(__file__).parents[1]
    BackendId = defaultdict(int)

    class PrismError(Exception): ...

    class Context:
        name = "NVDA"
        features = SimpleNamespace(
            is_supported_at_runtime=True,
            supports_stop=True,
            supports_set_rate=False,
            supports_is_speaking=False,
        )

        def create(self, _):
            with (FOLDER / "found").open("a") as file:
                file.write("x")
            return self

        def stop(self):
            if (FOLDER / "asleep").exists():
                raise PrismError

        def output(self, text):
            self.stop()
            with (FOLDER / "handed").open("a", encoding="utf-8") as file:
                print(text, file=file)
"""
_START_UP = """
    from pathlib import Path
    from voice99.audio import screen_readers

    screen_readers.reader_is_running = (Path(__file__).parents[1] / "running").exists
"""


class Nvda:
    def __init__(self, folder):
        self.running, self.asleep = folder / "running", folder / "asleep"
        self._handed, self.modules = folder / "handed", folder / "modules"
        self.running.touch()
        self._handed.touch()
        self._found = folder / "found"
        self._found.touch()
        self.modules.mkdir()
        (self.modules / "prism.py").write_text(textwrap.dedent(_PRISM))
        (self.modules / "sitecustomize.py").write_text(textwrap.dedent(_START_UP))

    @property
    def times_found(self):
        return len(self._found.read_text())

    @property
    def handed(self):
        """Each text that it was given to say."""
        return self._handed.read_text(encoding="utf-8").splitlines()
