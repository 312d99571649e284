"""Every file, folder and heading that the manual points to exists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "napoleon_tg"
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])

# A word in code that ends as a folder or one of our files does. It is relative, unlike `/data` or a URL.
PATH = re.compile(r"(?<!\S)\.?\w[\w./-]*(?:/|\.(?:py|lua|js|md|txt|toml|yaml|service|sha256))(?!\S)")
# Any word under one of the project's top folders, whatever its ending.
FROM_THE_TOP = re.compile(r"(?<!\S)(?:napoleon_tg|tests|benchmarks|deploy|docs|\.ci)/[\w./-]*(?!\S)")
CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
MADE_BY_THE_READER = {"deploy/.env", "napoleon_tg/screens/locales/de.po"}


def paths_in(text):
    code = " ".join(span.strip("`") for span in CODE.findall(text))
    return {*PATH.findall(code), *FROM_THE_TOP.findall(code)} - MADE_BY_THE_READER


def missing_paths(page):
    """A path starts at the top, in the package, or in a folder that its own paragraph or table row names."""
    missing = set()
    for passage in re.split(r"\n\n(?=\S)|\n(?=\|)", page):
        paths = paths_in(passage)
        folders = [ROOT, PACKAGE, *(top / path for top in (ROOT, PACKAGE) for path in paths if path.endswith("/"))]
        missing |= {path for path in paths if not any((folder / path).exists() for folder in folders)}
    return missing


def anchors(file):
    headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_exists(page):
    assert missing_paths(page.read_text("utf-8")) == set()


def test_a_path_that_is_gone_or_in_another_folder_is_found():
    page = "| `rules/` | `legal.py`, `board.py` |\n| `screens/play/` | `panel.py` |\n\nRun `pytest tests/gone -q`."
    assert missing_paths(page) == {"board.py", "tests/gone"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
