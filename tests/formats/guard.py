"""What this code would lose of the released samples. `python -m tests.formats.guard` prints it."""

import json
import re
from pathlib import Path

import msgspec

from napoleon_tg.store.backup.file import read_backup
from napoleon_tg.store.documents import KINDS, Unreadable

from .fields import default_of, enum_values, meaning, stored_types

FOLDER = Path(__file__).parent
NOT_DOCUMENTS = {"counter", "lease", "queue", "seen", "timers"}

MOVED = {1: [(r"^group/tables/\d+$", r"\g<0>/0")], 3: [(r"^roster/\d+$", r"\g<0>/user")]}
"""Where each migration puts a value, by the format that it reads: a pattern of the old path, and its replacement."""


def load(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def sampled_documents():
    """The name, the body and, where it is on record, the meaning of every document in every sample."""
    for path in sorted(FOLDER.glob("fields-*.json")):
        yield from ((each["name"], each["body"], each["means"]) for each in load(path.name)["documents"])
    played = [
        (key.partition("}:")[2], value.get("body"))
        for path in sorted(FOLDER.glob("format-*.json"))
        for key, value in load(path.name)["keys"].items()
    ]
    saved = [(name, key.text) for path in FOLDER.glob("*.backup") for name, key in read_backup(path).keys.items()]
    yield from ((name, body, None) for name, body in played + saved if name.split(":")[0] not in NOT_DOCUMENTS)


def leaves(value, path):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, f"{path}/{key}")
    else:
        yield path, value


def missing(before, after, prefix, stored_format):
    now = dict(leaves(after, prefix))
    for path, value in leaves(before, prefix):
        for pattern, replacement in (move for n in sorted(MOVED) if n >= stored_format for move in MOVED[n]):
            path = re.sub(pattern, replacement, path)
        # An empty struct may have gained fields.
        if now.get(path, ...) != value and not (value == {} and any(other.startswith(f"{path}/") for other in now)):
            yield f"{path} was {value!r}, and is {now.get(path, 'gone')!r}"


def losses():
    for name, body, means in sampled_documents():
        prefix, _, id_ = name.partition(":")
        if prefix not in KINDS:
            yield f"no kind of document has the prefix {prefix}"
            continue
        try:
            again = KINDS[prefix].encode(KINDS[prefix].decode(id_, body.encode()))
        except Unreadable as error:
            yield str(error)
            continue
        stored = json.loads(body)
        yield from missing(stored["data"], json.loads(again)["data"], prefix, stored["format"])
        if means is not None:
            yield from missing(means, meaning(KINDS[prefix].decode(id_, again)), prefix, stored["format"])
    for path in FOLDER.glob("fields-*.json"):
        for members in load(path.name)["enums"]:
            if not any(members.items() <= now.items() for now in enum_values()):
                yield f"no enum has the members {members}"


def uncovered(sample):
    """The stored fields that are at their default all through a sample, and the enums that it does not have whole."""
    structs = [cls for cls in stored_types() if issubclass(cls, msgspec.Struct)]
    left = {(cls, field.name) for cls in structs for field in msgspec.structs.fields(cls)}

    def walk(value):
        if isinstance(value, msgspec.Struct):
            for field in msgspec.structs.fields(value):
                if (inner := getattr(value, field.name)) != default_of(field):
                    left.discard((type(value), field.name))
                    walk(inner)
        elif isinstance(value, dict | tuple):
            for item in value.values() if isinstance(value, dict) else value:
                walk(item)

    for each in sample["documents"]:
        prefix, _, id_ = each["name"].partition(":")
        walk(KINDS[prefix].decode(id_, each["body"].encode()))
    enums = [str(members) for members in enum_values() if members not in sample["enums"]]
    return sorted(f"{cls.__name__}.{name}" for cls, name in left) + enums


if __name__ == "__main__":
    print("\n".join(sorted(set(losses()))))
