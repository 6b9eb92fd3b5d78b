// Plays a game through a client that protoc generated. Arguments: the server's address and the game.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	pb "cardtable/gen/cardtable/v1"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	service := pb.NewTableServiceClient(must(grpc.Dial(os.Args[1], grpc.WithInsecure())))
	player := must(service.CreatePlayer(context.Background(), &pb.CreatePlayerRequest{DisplayName: "Gopher"}))
	me := metadata.AppendToOutgoingContext(context.Background(), "authorization", "Bearer "+player.Token)
	table := must(service.CreateTable(me, &pb.CreateTableRequest{
		Game: os.Args[2], Seats: proto.Int32(2), Bots: proto.Int32(1), BotDelay: durationpb.New(0),
	}))
	updates := must(service.WatchTable(me, &pb.WatchTableRequest{TableId: table.TableId}))
	var answered uint32
	for view := must(updates.Recv()); view.Status != pb.Status_STATUS_FINISHED; view = must(updates.Recv()) {
		if len(view.LegalMoves) > 0 && view.Version >= answered {
			move := &pb.MakeMoveRequest_Action{Action: view.LegalMoves[0].Action}
			answered = must(service.MakeMove(me, &pb.MakeMoveRequest{TableId: table.TableId, Move: move})).Version
		}
	}
	fmt.Println(must(service.GetRecord(me, &pb.GetRecordRequest{TableId: table.TableId})).Result.Reason)
}
