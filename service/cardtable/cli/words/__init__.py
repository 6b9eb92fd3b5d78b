"""The terminal's own words, which `locale/` translates. Those of games, views and refusals come from the server.

Use them as `words.NAME`, and only inside functions: a text that stands at the top level of another module would go into
the common catalogue.
"""

from pathlib import Path

from cardtable.texts import Catalogue, Text
from cardtable.v1 import chat_pb2, events_pb2

CATALOGUE = Catalogue("terminal", Path(__file__).with_name("locale"))

# `cardtable games`

GAME_COLUMNS = Text("Game"), Text("Seats"), Text("About")
OPTION_COLUMNS = Text("Option"), Text("Default"), Text("Meaning")
PRESET_COLUMNS = Text("Preset"), Text("Meaning")
MORE_ON_A_GAME = Text("`cardtable games GAME` gives a game's rules and options, and `cardtable play GAME` deals.")
SEATS, USUAL_SEATS = Text("Seats: {seats}"), Text("Seats: {seats}, usually {usual}")
ALSO_CALLED = Text("Also called: {names}")
MOVE_FORMS = Text("Moves look like this: {moves}")
OPTION_RANGE = Text("From {low} to {high}.")
DEPENDS = Text("depends")

# Coming and going

GUEST = Text("Guest")
INVITATION = Text("Friends join with:")
WAY_BACK = Text("Your seat is kept. Come back with:")
NO_LONGER_SEEKING = Text("You are no longer looking for a game.")
TOKEN_NOT_SAVED = Text("You won't be able to come back to your seat, since your token can't be saved: {cause}")
OUTAGE = Text("The server does not answer. Trying again…")
DRAWN_ANEW = Text("The table is drawn anew; it may have gone back a few moves.")
MOVED = Text("Quick match has seated you at another table.")

# The board

ROUND, ARRANGED, RATED = Text("round {round}"), Text("arranged deal"), Text("rated")
YOUR_HAND, FREE, TEAM, DEALER = Text("your hand"), Text("free"), Text("team {team}"), Text("dealer")
YOU = Text("you")
SEAT_STATES = {events_pb2.SEAT_STATE_LEFT: Text("left"), events_pb2.SEAT_STATE_OUT: Text("out of the game")}
ONLINE, OFFLINE, AWAY, UNCONFIRMED = Text("online"), Text("offline"), Text("away"), Text("unconfirmed")
TIME_LEFT = Text("{time} left")

# `cardtable replay`

BEGAN, ENDED = Text("Play began at {time}."), Text("Play ended at {time}.")
BY_A_BOT, SUBSTITUTED = Text("(by a bot)"), Text("{new} takes over from {old}.")

# What to type

HOW_TO_MOVE = Text("(a number, a move, or `help`)")
HOW_TO_START = Text("Type `start` to deal now, with bots in the free seats.")
HOW_TO_RESUME = Text("Type `resume` to go on.")
HOW_TO_END = Text("The host can type `end`.")
HOW_TO_ACCEPT = Text("Another player gave you this seat. Type `accept` or `decline`; a move accepts it too.")
HOW_TO_RETURN = Text("A bot is playing for you. Make a move, or type `accept`, to take over.")
MORE_MOVES = Text("… type `moves` to see all")
ANY_NUMBER = Text("(or type `{verb}` and a number)")
ANY_STEP = Text("(or type `{verb}` and a number, in steps of {step})")
ANY_CARDS = Text("(or type `{verb}` and any {count} card)", "(or type `{verb}` and any {count} cards)")
NO_SUCH_NUMBER, NO_MOVE = Text("No move has the number {number}."), Text("You have no move just now.")
NO_SUCH_COMMAND = Text("There is no such command. `help` lists them.")
NO_SUCH_EMOTE = Text("Choose an emote, by its words or its number: {emotes}")
NO_SUCH_TIME = Text("Give the seconds that a move may take, or 0 for no limit.")
HINT = Text("Hint: {move}")
HELP = Text("Type a move or its number, or one of these. If the game has a move of the same name, begin with /.")

COMMANDS = {
    "help": (Text("help"), Text("Show this list.")),
    "rules": (Text("rules"), Text("Show how to play.")),
    "moves": (Text("moves"), Text("List all your moves.")),
    "hint": (Text("hint"), Text("Ask what a strong bot would do.")),
    "emote": (Text("emote"), Text("Send an emote, or list them.")),
    "say": (Text("say"), Text("Send the rest of the line to the table.")),
    "accept": (Text("accept"), Text("Take up your seat.")),
    "decline": (Text("decline"), Text("Turn down a seat that you were given.")),
    "resign": (Text("resign"), Text("Give up the game.")),
    "start": (Text("start"), Text("As the host, deal now.")),
    "pause": (Text("pause"), Text("As the host, stop the clocks and the bots.")),
    "resume": (Text("resume"), Text("As the host, go on after a pause.")),
    "timer": (Text("timer"), Text("As the host, set the seconds that a move may take.")),
    "end": (Text("end"), Text("As the host, end the game where it stands.")),
    "quit": (Text("quit"), Text("Close the program.")),
}
"""By its English name, which always works: each command's name, of one word, and what it does."""
NOTHING_TO_DECLINE = Text("You have no seat to decline. `resign` gives up a game.")

EMOTES: dict[int, Text] = {
    chat_pb2.EMOTE_HELLO: Text("Hello!"),
    chat_pb2.EMOTE_GOOD_LUCK: Text("Good luck!"),
    chat_pb2.EMOTE_WELL_PLAYED: Text("Well played!"),
    chat_pb2.EMOTE_THANKS: Text("Thanks!"),
    chat_pb2.EMOTE_OOPS: Text("Oops!"),
    chat_pb2.EMOTE_WOW: Text("Wow!"),
    chat_pb2.EMOTE_LAUGH: Text("Ha ha!"),
    chat_pb2.EMOTE_THINKING: Text("Let me think…"),
    chat_pb2.EMOTE_GOOD_GAME: Text("Good game!"),
    chat_pb2.EMOTE_BYE: Text("Bye!"),
}
