"""`python -m cardtable.cli`, which is also how workers are started."""

from cardtable.cli import main

if __name__ == "__main__":
    main(prog_name="cardtable")
