"""The list of recognisers, and what follows from it."""

import pkgutil

import pytest

from voice99.audio import models, recognisers
from voice99.audio.recognisers import DRIVERS, drivers
from voice99.errors import UserError


@pytest.mark.parametrize("name", ["whisper", "", "spelling"])
def test_an_unknown_name_is_refused_with_the_choices(name):
    with pytest.raises(UserError, match=r"no recogniser called .* auto, .*moonshine"):
        drivers(name)


def test_an_unknown_kind_of_model_is_not_taken_for_vosk():
    with pytest.raises(KeyError):
        models.installed("whisper")


def test_each_driver_has_its_module():
    modules = {module.name for module in pkgutil.iter_modules(recognisers.__path__)}
    assert {each.name for each in DRIVERS} <= modules
