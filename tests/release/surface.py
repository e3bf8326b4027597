"""The public surface as plain data. `python -m release.surface`, in tests/, prints it for a pin."""

import dataclasses
import inspect
import json
import tempfile

import click

import pipeline
from pipeline.cli import main
from support import pipeline as run
from support.fleet import RealFleet
from support.puzzles import EXAMPLES, JIGSAW, NINE, REGIONS

PUZZLES = f"{NINE}\n{JIGSAW} {REGIONS}\n{EXAMPLES['six-diagonal']['puzzle']}\n11{NINE[2:]}\n"
# Each with its exit code, in an order in which they work.
JSON_COMMANDS = {
    "generate --count 3 --seed 1 --out bank": 0,
    "run plan.toml": 0,
    "variants": 0,
    "check mine.txt": 1,
    "solve mine.txt --count-solutions": 1,
    "rate mine.txt": 1,
    "explain mine.txt": 1,
    "print bank --out sheet.pdf": 0,
    "export bank --out rows.jsonl": 0,
    "stats bank": 0,
    "import mine.txt --out bank": 1,
    "verify bank --repair": 0,
}


def parameters(function):
    """Each one's name, kind, and default if it has one."""
    return [
        [p.name, p.kind.name, *([] if p.default is p.empty else [repr(p.default)])]
        for p in inspect.signature(function).parameters.values()
    ]


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pipeline")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    found = {name: getattr(kind, name, None) for name in sorted(names)}
    return {
        n: parameters(m) if inspect.isroutine(m) and callable(m) else None for n, m in found.items()
    }


def library():
    """The parameters of each function, class and method; None for any other member."""
    surface = {}
    for name in pipeline.__all__:
        thing = getattr(pipeline, name)
        is_error = inspect.isclass(thing) and issubclass(thing, Exception)
        surface[name] = None if is_error else parameters(thing)
        if inspect.isclass(thing):
            surface |= {f"{name}.{member}": kept for member, kept in members(thing).items()}
    return surface


def flags():
    """What each flag and argument accepts."""
    surface, context = {}, click.Context(main)
    for name in main.list_commands(context):
        for option in main.get_command(context, name).params:
            info = option.to_info_dict()
            for flag in (*option.opts, *option.secondary_opts):
                surface[f"{name} {flag}"] = {
                    **{key: info[key] for key in ("nargs", "multiple", "envvar", "default")},
                    "required": option.required,
                    "choices": list(info["type"].get("choices", ())),
                }
    return surface


def key_paths(data, above=""):
    if isinstance(data, list):
        return {path for item in data for path in key_paths(item, above)}
    if not isinstance(data, dict):
        return set()
    # Which techniques a seed's puzzles use is no part of the surface.
    named = (
        ("*" if above.endswith("techniques.") and "bands" in above else k, v)
        for k, v in data.items()
    )
    return {path for k, v in named for path in (above + k, *key_paths(v, f"{above}{k}."))}


def json_keys(folder):
    (folder / "mine.txt").write_text(PUZZLES)
    (folder / "plan.toml").write_text('[[bank]]\nvariant = "6x6"\ncount = 1\npages = "none"\n')
    printed = {}
    for command, code in JSON_COMMANDS.items():
        if command.startswith("verify"):
            (folder / "bank/puzzles/part-00000.parquet").write_bytes(b"")
        printed[command] = run(*command.split(), "--json", cwd=folder, expect=code).stdout
    with RealFleet(folder) as fleet:
        fleet.start_worker()
        printed["status"] = run("status", "--broker", fleet.url, "--json").stdout
    printed["rows.jsonl"] = (folder / "rows.jsonl").read_text()
    return {
        command: sorted(key_paths([json.loads(line) for line in text.splitlines()]))
        for command, text in printed.items()
    }


if __name__ == "__main__":
    from pathlib import Path

    with tempfile.TemporaryDirectory() as scratch:
        pinned = {"library": library(), "flags": flags(), "json": json_keys(Path(scratch))}
    sections = (
        f' "{name}": {{\n'
        + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in section.items())
        + "\n }"
        for name, section in pinned.items()
    )
    print("{\n" + ",\n".join(sections) + "\n}")
