// Plays a game through a client that openapi-generator generated. Arguments: the server's URL and the game.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"

	api "cardtable"
)

func must[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	settings := api.NewConfiguration()
	settings.Servers[0].URL = os.Args[1]
	client, nobody := api.NewAPIClient(settings), context.Background()
	must(client.GamesAPI.ListGames(nobody).Execute())
	player := must(client.PlayersAPI.CreatePlayer(nobody).CreatePlayerRequest(api.CreatePlayerRequest{}).Execute())
	me, tables := context.WithValue(nobody, api.ContextAccessToken, player.Token), client.TablesAPI
	view := must(tables.CreateTable(me).CreateTableRequest(api.CreateTableRequest{
		Game: os.Args[2], Seats: api.PtrInt32(2), Bots: api.PtrInt32(1), BotDelay: api.PtrString("0s"),
	}).Execute())
	for view.Status != api.STATUS_STATUS_FINISHED {
		if len(view.LegalMoves) > 0 {
			move := api.MakeMoveRequest{Action: view.LegalMoves[0].Action}
			view = must(tables.MakeMove(me, view.TableId).MakeMoveRequest(move).Execute())
		} else {
			view = must(tables.GetView(me, view.TableId).After(view.Version).Execute())
		}
	}
	fmt.Println(must(tables.GetRecord(me, view.TableId).Execute()).Result.Reason)
}
