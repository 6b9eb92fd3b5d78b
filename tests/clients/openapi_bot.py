"""Plays a game through a client that openapi-python-client generated. Arguments: the server's URL and the game."""

import sys

from cardtable_api import AuthenticatedClient, Client, models
from cardtable_api.api.games import list_games
from cardtable_api.api.players import create_player
from cardtable_api.api.tables import create_table, get_record, get_view, make_move

url, game_id = sys.argv[1:]
game = next(game for game in list_games.sync(client=Client(url)).games if game.id == game_id)
player = create_player.sync(client=Client(url), body=models.CreatePlayerRequest(display_name="Generated"))
me = AuthenticatedClient(url, token=player.token)
view = create_table.sync(
    client=me, body=models.CreateTableRequest(game=game.id, bots=game.default_seats - 1, bot_delay="0s")
)
print(make_move.sync(view.table_id, client=me, body=models.MakeMoveRequest(text="dance")).error.reason)

while view.status != models.Status.STATUS_FINISHED:
    if view.seat in view.waiting_for:
        move = models.MakeMoveRequest(action=view.legal_moves[0].action, prompt=view.prompt)
        view = make_move.sync(view.table_id, client=me, body=move)
    else:
        view = get_view.sync(view.table_id, client=me, after=view.version)
print(get_record.sync(view.table_id, client=me).result.reason)
