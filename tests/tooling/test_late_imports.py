"""Large libraries are loaded only when they are needed."""

import subprocess
import sys


def test_the_bot_starts_without_loading_numpy_or_numba():
    code = "import sys, napoleon_tg.cli.run; print({'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_describing_a_picture_does_not_load_pillow():
    code = "import sys, napoleon_tg.screens.pictures; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
