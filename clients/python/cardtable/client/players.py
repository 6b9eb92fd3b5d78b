"""The calls about a player beyond any one table: results, ratings, linking and privacy."""

from collections.abc import AsyncGenerator

from cardtable.client.errors import Unauthenticated
from cardtable.client.identity import Identity
from cardtable.v1 import players_pb2 as pb
from cardtable.v1.privacy_pb2 import ErasePlayerRequest, ErasePlayerResponse, ExportPlayerRequest, PlayerExport


class PlayerCalls:
    """Part of `AsyncClient`. A `player_id` is "me", or an id as this client sees it."""

    _me: Identity

    async def player(self, player_id: str = "me") -> pb.Profile:
        """A player's name, and for each game their totals and rating."""
        profile: pb.Profile = await self._me.act("GetPlayer", pb.GetPlayerRequest(player_id=player_id))
        return profile

    async def results(self, player_id: str = "me") -> AsyncGenerator[pb.PlayerResult, None]:
        """This player's results, newest first. A backend may name anyone."""
        await self._me.sign_in()
        async for result in self._me.items("ListResults", pb.ListResultsRequest(player_id=player_id), "results"):
            yield result

    async def leaderboard(
        self, game: str, *, around: str = "", page_size: int | None = None
    ) -> AsyncGenerator[pb.LeaderboardEntry, None]:
        """All rated players, best first. With `around`, only the page that has that player in its middle."""
        if around == "me":
            await self._me.sign_in()
        request = pb.GetLeaderboardRequest(game=game, around=around, page_size=page_size)
        async for page in self._me.pages("GetLeaderboard", request):
            for entry in page.entries:
                yield entry
            if around:
                return

    async def link_guest(self, guest_token: str = "", *, guest_id: str = "") -> pb.Profile:
        """As a signed-in user, take over a guest's seats, results and ratings. Only a backend may go by `guest_id`."""
        request = pb.LinkGuestRequest(guest_token=guest_token.strip(), guest_id=guest_id)
        profile: pb.Profile = await self._me.look("LinkGuest", request)
        return profile

    async def export_player(self, player_id: str = "me") -> PlayerExport:
        """All that is stored about a player, with its pages joined."""
        whole = PlayerExport()
        async for page in self._me.pages("ExportPlayer", ExportPlayerRequest(player_id=player_id)):
            whole.MergeFrom(page)
        whole.ClearField("next_page_token")
        return whole

    async def erase_player(self, player_id: str) -> ErasePlayerResponse:
        """Erase a player for good, and sign them out."""
        try:
            erasure: ErasePlayerResponse = await self._me.look("ErasePlayer", ErasePlayerRequest(player_id=player_id))
        except Unauthenticated as refusal:
            if refusal.after_lost_reply and refusal.reason == "SIGNED_OUT":  # by the attempt that got no answer
                return ErasePlayerResponse(done=False)
            raise
        return erasure
