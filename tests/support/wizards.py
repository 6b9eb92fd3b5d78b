"""A plug-in whose every card is its own, so that each view has some."""

from cardtable.engine import custom_card
from tests.support.sound_game import Sound


class Wizards(Sound):
    id = "wizards"
    custom_cards = tuple(custom_card(number, f"wizard{number}") for number in range(128, 160))

    def pack(self):
        return self.custom_cards
