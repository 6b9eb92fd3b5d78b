"""A plug-in with no narrator, and more piles and details than a phone has room for."""

from cardtable.engine import EVERYONE, Layout
from tests.support.betting import Betting


class Clutter(Betting):
    id = name = "clutter"

    def lay_out(self):
        super().lay_out()
        names = ["market-1", "market-2", "market-3", "cards-put-aside-for-later", "graveyard"]
        self.piles = [self.zone(name, EVERYONE, shows_top=1) for name in names]
        self.river = self.zone("river", EVERYONE, layout=Layout.ROW)
        self.melds = self.zone_per_seat("melds", EVERYONE, layout=Layout.ROW)

    def deal(self):
        super().deal()
        for zone in self.piles:
            self.stock.deal(2, zone)
        for zone in (self.river, *self.melds):
            self.stock.deal(12, zone)

    def details(self):
        return {"prices": list(range(1000, 1030))}
