"""`cardtable play`: a table in the terminal. It knows no rules, and draws whatever the view holds."""

from cardtable.cli.play.options import command

__all__ = ["command"]
