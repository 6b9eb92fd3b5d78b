"""Fill in the manual's generated tables, each between `<!-- generated: WHAT -->` and `<!-- end -->`.

Give pages to fill in only those. With --check, fail if a table is out of date.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path

from click import Command, Option

from cardtable.cli import flags as cli_flags
from cardtable.engine.schema import describe
from cardtable.games.registry import all_games, find_game
from cardtable.texts import Kind, Reason, all_reasons
from cardtable.v1 import games_pb2 as pb
from cardtable.v1.structs import as_plain

DOCS = Path(__file__).resolve().parent.parent / "docs"
HINT = re.compile(r":[^{}]*(?=})")
ON_OTHER_PAGES = re.compile(r"--(secret|guests$|guest-ttl|jw|public-user-ids|backend-key|webhook)")
BLOCK = re.compile(r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join("| " + " | ".join(str(cell).replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def options(game_id: str) -> str:
    game = describe(find_game(game_id))
    text = table(["Option, with its default", "Meaning"], map(option_row, game.options))
    if game.presets:
        text += "\n" + table(["Preset", "Meaning"], ([f"`{p.id}`", p.description] for p in game.presets))
    return text


def option_row(info: pb.OptionInfo) -> list[str]:
    if info.parts:
        ranges = ", ".join(dict.fromkeys(map(numbers, info.parts)))
        return [f"`{info.name}`", f"{info.description} It has {', '.join(map(setting, info.parts))}. {ranges}"]
    choices = "".join(f"<br>`{choice.value}`: {choice.description}" for choice in info.choices)
    return [setting(info), f"{info.description}{choices} {numbers(info)}".rstrip()]


def setting(info: pb.OptionInfo) -> str:
    """An option whose default depends on other things stands without one, and its description explains it."""
    default = json.dumps(as_plain(info.default_value)).strip('"')
    return f"`{info.name}`" if default == "null" else f"`{info.name}={default}`"


def numbers(info: pb.OptionInfo) -> str:
    if info.type != pb.OPTION_TYPE_INT:
        return ""
    if info.step > 1:
        return f"({', '.join(map(str, range(info.min, info.max + 1, info.step)))})"
    return f"({info.min}–{info.max})"


def reasons() -> str:
    """A game's own reasons are only named, since its page has the rules that their messages repeat."""
    for package in ("cardtable.rpc", "cardtable.gateway"):
        import_module(package)
    own = {game.name: own_reasons(game.__module__) for game in all_games()}
    common = sorted(set(all_reasons()).difference(*own.values()), key=lambda reason: reason.name)
    sections = []
    for kind in Kind:
        lines = (f"- `{r.name}`: {HINT.sub('', r.text.plural or r.text.en)}\n" for r in common if r.kind is kind)
        sections.append(f"## {kind.http} `{kind.grpc}`\n\n{''.join(lines)}")
    rows = ([game, ", ".join(f"`{r.name}`" for r in found)] for game, found in own.items() if found)
    sections.append(
        "## Each game's own\n\nThese are 400 `FAILED_PRECONDITION` too.\n\n" + table(["Game", "Reasons"], rows)
    )
    return "\n".join(sections)


def own_reasons(rules_module: str) -> list[Reason]:
    refusals = sys.modules.get(f"{rules_module.rpartition('.')[0]}.refusals")
    declared = vars(refusals).values() if refusals else ()
    return [each for each in declared if isinstance(each, Reason) and each.kind is Kind.AGAINST_THE_RULES]


def flags(*groups: str) -> str:
    holder = Command("flags")
    for group in groups:
        for add_to in getattr(cli_flags, group):
            add_to(holder)
    rows = []
    for flag in holder.params:
        assert isinstance(flag, Option)
        if not ON_OTHER_PAGES.match(name := flag.opts[0]):
            rows.append([f"`{name}={flag.default}`" if flag.show_default else f"`{name}`", flag.help])
    return table(["Flag, with its default", "Meaning"], rows)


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
