"""A refusal cannot reach a player without a sentence of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import napoleon_tg

PLANTED = {
    "table/refusals.py": ("    OVER = auto()", "    OVER = auto()\n    TOO_LATE = auto()"),
    "rules/refusals.py": ("IllegalMove = (", "class Revoke(Refusal, frozen=True): ...\nIllegalMove = (Revoke |"),
}


def test_a_refusal_without_a_sentence_fails_the_type_check(tmp_path):
    source = Path(napoleon_tg.__file__).parent
    shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("__pycache__", "fonts"))
    for name, (old, new) in PLANTED.items():
        file = tmp_path / source.name / name
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    # The search would bring in numpy and numba, which take mypy long.
    (tmp_path / source.name / "computer/search/hard.py").write_text("improve = print")
    command = [sys.executable, "-m", "mypy", "napoleon_tg/screens/play/refusals.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    unworded = [line for line in report.splitlines() if "assert_never" in line]
    assert len(unworded) == 2 and "Revoke" in unworded[0] and "TOO_LATE" in unworded[1], report
