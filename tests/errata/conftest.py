import pytest

from symlt.cli import main


@pytest.fixture
def book(tmp_path, monkeypatch):
    """An empty folder to work in, with a cache of its own."""
    folder = tmp_path / "book"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return folder


@pytest.fixture
def symlt(book, capfd):
    def run(*words):
        status = main([str(word) for word in words])
        captured = capfd.readouterr()
        return status, captured.out + captured.err

    return run
