"""What players add to a table's shuffle before the deal."""

from cardtable.tables.draft import Draft
from cardtable.tables.reasons import ALREADY_STARTED
from cardtable.texts.reasons import TOO_LARGE

MAX_ENTROPY, ENTROPY_PER_PLAYER = 128, 4


def add_entropy(player_id: str, entropy: str, draft: Draft) -> None:
    """However often people sit down, there is room: the giver's oldest piece gives way, as do those of leavers."""
    known = draft.setup.stored
    if len(entropy) > MAX_ENTROPY:
        raise TOO_LARGE(field="entropy", limit=MAX_ENTROPY)
    if known.reveal_at or known.practice.moves:  # the cards are fixed, and clients send entropy without asking
        return
    if not entropy or (player_id, entropy) in zip(known.entropy_from, known.entropy, strict=True):
        return
    if not draft.before.waiting:
        raise ALREADY_STARTED()
    if len(known.entropy) >= 2 * ENTROPY_PER_PLAYER * len(known.seats):
        draft.drop_leavers_entropy()
    with draft.editing() as stored:
        own = [index for index, giver in enumerate(stored.entropy_from) if giver == player_id]
        if len(own) >= ENTROPY_PER_PLAYER:
            del stored.entropy[own[0]], stored.entropy_from[own[0]]
        stored.entropy.append(entropy)
        stored.entropy_from.append(player_id)
