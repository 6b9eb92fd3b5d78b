"""`cardtable`, with the stamp check taken out of the Redis commit, to show that the checker would notice."""

from cardtable.cli import main
from cardtable.store.redis import scripts

STAMP_CHECK = "(found[1] or '') ~= expected or "

if __name__ == "__main__":
    source = scripts.SOURCES[scripts.COMMIT]
    assert STAMP_CHECK in source
    scripts.COMMIT = scripts._script(source.removeprefix("#!lua").replace(STAMP_CHECK, ""))
    main(prog_name="cardtable")
