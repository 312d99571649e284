"""Made-up documents that give every stored field a value, since real play leaves many at their defaults."""

import enum
import itertools

import msgspec
from msgspec import inspect

from napoleon_tg.screens.common.buttons import Invite, Verb
from napoleon_tg.store.documents import KINDS

RENAMED = {"Verb.LEAVE_LOBBY": "LEAVE", "Verb.LEAVE_TABLE": "QUIT", "Verb.PAUSE": "BREAK"}
"""Enum members that were renamed after a release, each with the name that it has in the samples."""


def name_in_samples(member):
    return RENAMED.get(f"{type(member).__name__}.{member.name}", member.name)


def stored_types():
    """Every struct and enum that a document can hold."""
    found = {}

    def walk(info):
        if isinstance(info, inspect.StructType | inspect.EnumType):
            found[info.cls] = info
        inner = [field.type for field in getattr(info, "fields", ())] + list(getattr(info, "types", ()))
        inner += [getattr(info, name) for name in ("item_type", "key_type", "value_type") if hasattr(info, name)]
        for each in inner + list(getattr(info, "item_types", ())):
            walk(each)

    for kind in KINDS.values():
        walk(inspect.type_info(kind.type))
    return list(found)


def enum_values():
    """The members of each enum that is stored, or that a button carries."""
    enums = [cls for cls in (*stored_types(), Verb, Invite) if issubclass(cls, enum.Enum)]
    return [{name_in_samples(member): member.value for member in cls} for cls in enums]


def default_of(field):
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


def examples(info, serials, default=msgspec.NODEFAULT):
    """Values of a type that take each branch of each union. No two numbers or texts are alike, so a swap shows."""
    match info:
        case inspect.StructType(cls=cls, fields=fields):
            options = {field.name: examples(field.type, serials, default_of(field)) for field in fields}
            count = max(map(len, options.values()), default=1)
            full = [cls(**{name: each[n % len(each)] for name, each in options.items()}) for n in range(count)]
            bare = cls(**{field.name: options[field.name][0] for field in fields if field.required})
            return full if bare in (*full, default) else [*full, bare]
        case inspect.UnionType(types=types):
            return [value for branch in types for value in examples(branch, serials, default)]
        case inspect.VarTupleType(item_type=item):
            return [tuple(examples(item, serials))]
        case inspect.TupleType(item_types=items):
            return [tuple(examples(item, serials)[0] for item in items)]
        case inspect.DictType(key_type=key, value_type=value):
            return [{examples(key, serials)[0]: each for each in examples(value, serials)}]
        case inspect.EnumType(cls=cls):
            members = [member for member in cls if member is not default]
            return [members[next(serials) % len(members)]]
        case inspect.BoolType():
            return [default is not True]
        case inspect.IntType():
            return [next(serials)]
        case inspect.FloatType():
            return [next(serials) + 0.5]
        case inspect.StrType():
            return [f"text {next(serials)}"]
        case inspect.NoneType():
            return [] if default is None else [None]
    raise NotImplementedError(info)


def meaning(value):
    """What the code takes a document to say: with defaults filled in, positions named and enums by member."""
    match value:
        case msgspec.Struct():
            fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
            return {name: meaning(field) for name, field in fields}
        case enum.Enum():
            return name_in_samples(value)
        case dict():
            return {str(meaning(key)): meaning(item) for key, item in value.items()}
        case tuple():
            return list(map(meaning, value))
    return value


def make_fields():
    serials = itertools.count(1000)
    documents = [
        {"name": kind.name(number), "body": kind.encode(document).decode(), "means": meaning(document)}
        for kind in KINDS.values()
        for number, document in enumerate(examples(inspect.type_info(kind.type), serials))
    ]
    return {"enums": enum_values(), "documents": documents}
