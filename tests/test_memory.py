import gc

import pytest

from symlt.memory import roomy


def test_the_callers_settings_come_back():
    @roomy
    def inner(fail):
        if fail:
            raise KeyError
        return gc.get_threshold()

    before = gc.get_threshold()
    assert roomy(inner)(fail=False) != before
    with pytest.raises(KeyError):
        inner(True)
    assert gc.get_threshold() == before
