"""Fill in the manual's generated tables, each between `<!-- generated: WHAT -->` and `<!-- end -->`.

Give pages to fill in only those. With --check, fail if a table is out of date.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path

from click import Command, Option

from cardtable.cli import flags as cli_flags
from cardtable.engine.schema import describe
from cardtable.games.registry import all_games, find_game
from cardtable.texts import all_reasons
from cardtable.v1 import games_pb2 as pb
from cardtable.v1.structs import as_plain

DOCS = Path(__file__).resolve().parent.parent / "docs"
HINT = re.compile(r":[^{}]*(?=})")
BLOCK = re.compile(r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join("| " + " | ".join(str(cell).replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def options(game_id: str) -> str:
    game = describe(find_game(game_id))
    text = table(["Option", "Default", "Values", "Meaning"], option_rows(game.options))
    if game.presets:
        text += "\n" + table(["Preset", "Meaning"], ([f"`{p.id}`", p.description] for p in game.presets))
    return text


def option_rows(infos: Iterable[pb.OptionInfo], group: str = "") -> Iterator[list[str]]:
    for info in infos:
        name = group + info.name
        if info.parts:
            yield from option_rows(info.parts, f"{name}.")
            continue
        default = json.dumps(as_plain(info.default_value)).strip('"')
        choices = "<br>".join(f"`{choice.value}`: {choice.description}" for choice in info.choices)
        stepped = range(info.min, info.max + 1, info.step or 1)
        numbers = ", ".join(map(str, stepped)) if info.step > 1 else f"{info.min}–{info.max}"
        values = numbers if info.type == pb.OPTION_TYPE_INT else choices or "true, false"
        yield [f"`{name}`", "depends" if default == "null" else f"`{default}`", values, info.description]


def reasons() -> str:
    for package in ("cardtable.rpc", "cardtable.gateway"):
        import_module(package)
    all_games()
    known = sorted(all_reasons(), key=lambda reason: (reason.kind.http, reason.name))
    rows = ([r.kind.http, f"`{r.name}`", HINT.sub("", r.text.plural or r.text.en)] for r in known)
    return table(["HTTP", "Reason", "Message"], rows)


def flags(*groups: str) -> str:
    holder = Command("flags")
    for group in groups:
        for add_to in getattr(cli_flags, group):
            add_to(holder)
    rows = []
    for flag in holder.params:
        assert isinstance(flag, Option)
        names = ", ".join(f"`{name}`" for name in (*flag.opts, *flag.secondary_opts))
        rows.append([names, f"`{flag.default}`" if flag.show_default else "", flag.help])
    return table(["Flag", "Default", "Meaning"], rows)


def generate(what: str) -> str:
    name, *arguments = what.split()
    makers: dict[str, Callable[..., str]] = {"options": options, "reasons": reasons, "flags": flags}
    return makers[name](*arguments)


def main() -> None:
    pages = [Path(argument) for argument in sys.argv[1:] if argument != "--check"] or sorted(DOCS.rglob("*.md"))
    for page in pages:
        text = BLOCK.sub(lambda block: block[1] + generate(block[2]) + block[3], page.read_text())
        if text != page.read_text():
            if "--check" in sys.argv:
                sys.exit(f"Run `make generate`. Out of date: {page.name}")
            page.write_text(text)


if __name__ == "__main__":
    main()
