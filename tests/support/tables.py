"""Small arranged tables of Pesten."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.rest import Player

HANDS = ["5H 9H 4C", "6H KH 3S"]
ONE_MOVE_FROM_THE_END = ["5H", "6H KH"]


def two_people(node, other=None, hands=HANDS, **fields):
    """Ada, who is on turn with a 3H to match, Bob, perhaps on another node, and Ada's view."""
    ada, bob = Player(node.url, "Ada"), Player((other or node).url, "Bob")
    table = ada.create(seats=2, practice={"hands": hands, "stock": "3H QC QD"}, **fields)
    bob.join(table)
    return ada, bob, ada.view(table)


def finished(node, other=None, **fields):
    ada, bob, table = two_people(node, other, ONE_MOVE_FROM_THE_END, **fields)
    return ada, bob, ada.move(table, "play 5H")


def at_once(work, items):
    """Calls `work` on each item, from threads that all start together."""
    items = list(items)
    barrier = Barrier(len(items))

    def run(item):
        barrier.wait(60)
        return work(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))


def moves_in(events):
    return [(e["moveMade"]["seat"], e["moveMade"]["text"]) for e in events if "moveMade" in e]
