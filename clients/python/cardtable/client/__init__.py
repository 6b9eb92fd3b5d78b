"""The Python client of Cardtable."""
