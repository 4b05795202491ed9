"""The pytest plugin. It adds one option, and loads nothing more unless that is given."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--symlt", action="store_true", help="check drafts, errata ledgers and lemma files with symlt")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--symlt"):
        config.pluginmanager.import_plugin("symlt.plugin.collection")
