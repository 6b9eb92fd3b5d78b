"""What a caller may read of profiles, results and leaderboards."""

import asyncio

from msgspec.structs import astuple

from cardtable.games.registry import find_game
from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.identity.reasons import TOKEN_MISSING
from cardtable.players import reasons
from cardtable.players.model import Profile, Result, decode_result
from cardtable.players.profiles import Profiles
from cardtable.players.rated_tables import check_rated
from cardtable.players.ratings import Rating
from cardtable.store.players import Leaderboards, Place, Players, ResultRow
from cardtable.tables.reasons import FIELDS_CONFLICT
from cardtable.texts.fields import read_page_token, within
from cardtable.v1 import players_pb2 as pb
from cardtable.v1.views_pb2 import EndReason

ME = "me"
USUAL_ROWS, MOST_ROWS = 20, 100
_AFTER_RESULT, _AFTER_PLACE = r"([0-9]{1,13})-([a-z0-9]{1,40})", r"([0-9]{1,5})-([0-9a-f]{16})"


class PlayerPages:
    def __init__(self, profiles: Profiles, store: Players, leaderboards: Leaderboards, ids: OpaqueIds) -> None:
        self._profiles = profiles
        self._store = store
        self._leaderboards = leaderboards
        self._ids = ids

    async def profile(self, caller: Caller, request: pb.GetPlayerRequest) -> pb.Profile:
        player_id = await self._named(caller, request.player_id)
        profile = await self._profiles.find(player_id) if player_id else None
        own = player_id == caller.player_id
        if not (own or (profile and profile.games)):
            raise reasons.PLAYER_NOT_FOUND()
        reply = pb.Profile(player_id=self._ids.shown_to(caller, player_id))
        reply.display_name = (own and caller.display_name) or (profile.name if profile else "")
        for game, totals in sorted(profile.games.items()) if profile else ():
            rating = _rating(totals.rating) if totals.rating else None
            reply.games.add(game=game, played=totals.played, won=totals.won, rating=rating)
        return reply

    async def results(self, caller: Caller, request: pb.ListResultsRequest) -> pb.ListResultsResponse:
        """They are private, since they tell when somebody plays, and a table's id lets anyone watch it."""
        player_id, size = await self._named(caller, request.player_id), _page_size(request.page_size)
        if player_id != caller.player_id and not caller.backend:
            raise reasons.RESULTS_ARE_PRIVATE()
        after = read_page_token(request.page_token, _AFTER_RESULT)
        rows = await self._store.newest(player_id, size + 1, (after[2], int(after[1])) if after else None)
        results = {row: decode_result(row.body) for row in rows[:size]}
        people = await self._profiles.behind(filter(None, (h for each in results.values() for h in each.handles)))
        return pb.ListResultsResponse(
            results=[self._result(caller, row, result, people) for row, result in results.items()],
            next_page_token=f"{rows[size - 1].time}-{rows[size - 1].table_id}" if rows[size:] else "",
        )

    async def leaderboard(self, caller: Caller, request: pb.GetLeaderboardRequest) -> pb.Leaderboard:
        check_rated(rules := find_game(request.game))
        game, size = rules.id, _page_size(request.page_size)
        if request.around and request.page_token:
            raise FIELDS_CONFLICT(fields=["around", "pageToken"])
        if request.around:
            places = await self._around(await self._named(caller, request.around), game, size)
        else:
            after = read_page_token(request.page_token, _AFTER_PLACE)
            last = Place(int(after[1]), bytes.fromhex(after[2])) if after else None
            places = await self._leaderboards.below(game, last, size + 1)
        page = places[:size]
        people, ranks = await asyncio.gather(self._profiles.behind(p.handle for p in page), self._ranks(game, page))
        reply = pb.Leaderboard(next_page_token=f"{page[-1].rating}-{page[-1].handle.hex()}" if places[size:] else "")
        for place in page:
            if place.handle in people and not self._profiles.is_banned(people[place.handle][0]):
                player_id, profile = people[place.handle]
                rating = _rating(profile.rating(game))
                rating.value = place.rating  # the profile may be a moment ahead, which would show out of order
                shown = self._ids.shown_to(caller, player_id)
                reply.entries.add(rank=ranks[place.rating], player_id=shown, display_name=profile.name, rating=rating)
        return reply

    async def _named(self, caller: Caller, text: str) -> str:
        """The player whom a caller names, or nobody. A linked guest's id names their user.

        Others are found only by the id that the caller is shown. A subject would let anyone try e-mail addresses, and
        an id that was made for one table would lead to the usual one.
        """
        if text == ME:
            if not caller.player_id:
                raise TOKEN_MISSING()
            return caller.player_id
        real = self._ids.real(text)
        known = caller.backend or real == caller.player_id or self._ids.shown_to(caller, real) == text
        return await self._profiles.successor(real) if known else ""

    async def _around(self, player_id: str, game: str, size: int) -> list[Place]:
        """A page with the player in the middle, and the place after it."""
        profile = await self._profiles.find(player_id) if player_id else None
        if profile is None or not profile.rating(game).games:
            return []
        own = Place(profile.rating(game).shown, profile.handle)
        above, below = await asyncio.gather(
            self._leaderboards.above(game, own, (size - 1) // 2), self._leaderboards.below(game, own, size + 1)
        )
        others = [place for place in above + below if place.handle != own.handle]  # its entry may be a moment behind
        return sorted([own, *others], reverse=True)

    async def _ranks(self, game: str, page: list[Place]) -> dict[int, int]:
        """The rank of each rating on a page. Equal ratings share one, and the first may have begun on earlier pages."""
        if not page:
            return {}
        top = page[0].rating
        higher, equal = await self._leaderboards.count(game, top)
        ranks = {top: higher + 1}
        for rank, place in enumerate((place for place in page if place.rating < top), higher + equal + 1):
            ranks.setdefault(place.rating, rank)
        return ranks

    def _result(
        self, caller: Caller, row: ResultRow, result: Result, people: dict[bytes, tuple[str, Profile]]
    ) -> pb.PlayerResult:
        own = result.finishes[result.seat]
        reply = pb.PlayerResult(
            table_id=row.table_id,
            game=result.game,
            reason=EndReason.Name(result.reason),
            practice=result.practice,
            seat=result.seat,
            rank=own.rank,
            score=own.score,
            won=own.won,
        )
        reply.end_time.FromMilliseconds(row.time)
        if result.ratings:
            before, after = result.ratings
            reply.rating.CopyFrom(_rating(after))
            reply.rating_change = after.shown - before.shown
        for number, (finish, handle) in enumerate(zip(result.finishes, result.handles, strict=True)):
            rank, score, won, left, team, bot_level, aliased = astuple(finish)
            seat = reply.seats.add(rank=rank, score=score, won=won, left=left, team=team, bot_level=bot_level or None)
            if handle in people and (not aliased or number == result.seat or caller.backend):
                player_id, profile = people[handle]
                seat.player_id, seat.display_name = self._ids.shown_to(caller, player_id), profile.name
        return reply


def _rating(rating: Rating) -> pb.Rating:
    return pb.Rating(value=rating.shown, provisional=rating.provisional, games=rating.games)


def _page_size(asked: int) -> int:
    return within("pageSize", asked or USUAL_ROWS, 1, MOST_ROWS)
