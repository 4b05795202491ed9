import shutil

import pytest

from symlt.cli import main

HEADLINE = ["hoeffding-psi", "chernoff-optimum", "sauer-polynomial-bound", "cosh-bound", "sine-shatters"]


@pytest.fixture(params=HEADLINE)
def headline(request):
    return request.param


@pytest.fixture
def run(capsys):
    """The command's status and output, on one line so that wrapping does not matter."""

    def command(*words):
        status = main([str(word) for word in words])
        said = capsys.readouterr()
        return status, " ".join((said.out + said.err).split())

    return command


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. Afterwards, no page may have logged anything or asked for anything but itself."""
    complaints, contexts = [], []

    def opened(html, **options):
        path = tmp_path / f"page{len(contexts)}.html"
        path.write_text(html, encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: request.url == path.as_uri() or complaints.append(request.url))
        page.goto(path.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []
