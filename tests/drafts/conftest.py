import pytest


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMLT_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setenv("SYMLT_DEBUG", "1")
