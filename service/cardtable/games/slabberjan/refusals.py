"""Why Slabberjan refuses a move."""

from cardtable.engine import Reason

MATADOR_STAYS = Reason("MATADOR_STAYS", en="{piece} is a matador, and a matador is never given up. Pass.")
ONLY_THE_DEALER_DRAWS = Reason(
    "ONLY_THE_DEALER_DRAWS", en="Only the dealer draws from the bag. Swap with your neighbour, or pass."
)
DEALER_CANNOT_SWAP = Reason("DEALER_CANNOT_SWAP", en="The dealer goes last, and has nobody to swap with.")
BAG_IS_EMPTY = Reason("BAG_IS_EMPTY", en="The bag is empty, so you keep your piece. Pass.")
