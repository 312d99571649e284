"""No module imports itself by way of others, even inside a function or under TYPE_CHECKING.

import-linter's `acyclic_siblings` contract would not do. It forbids two folders to use each other's modules, as those
of screens/ do, and it misses a circle that passes through a package's `__init__.py`.
"""

from graphlib import CycleError, TopologicalSorter

import grimp


def circle_in(package):
    """The modules on one circle of imports, or an empty list."""
    graph = grimp.build_graph(package, cache_dir=None)
    try:
        TopologicalSorter({name: graph.find_modules_directly_imported_by(name) for name in graph.modules}).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_there_is_no_circle_of_imports():
    assert circle_in("napoleon_tg") == []


def test_a_hidden_circle_is_found(tmp_path, monkeypatch):
    package = tmp_path / "planted"
    package.mkdir()
    (package / "__init__.py").write_text("from . import first\n")
    (package / "first.py").write_text("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from . import second\n")
    (package / "second.py").write_text("def later():\n    import planted\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_in("planted")) == {"planted", "planted.first", "planted.second"}
