"""Options that keep a whole game short."""

SHORT = {
    "toepen": {"maxPoints": 5},
    "manillen": {"target": 20},
    "chinees-poepen": {"maxCards": 3},
    "presidenten": {"rounds": 2},
    "patience": {"maxMoves": 150},
    "zenuwen": {"maxRounds": 2},
    "penyok": {"maxTurns": 100},
    "slabberjan": {"cents": 2},
}
