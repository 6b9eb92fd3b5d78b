#!/bin/sh
# Plays a whole game against bots, knowing none of its rules. Needs curl and jq.
# Usage: [CARDTABLE_URL=http://localhost:8080] play.sh [GAME]
set -eu

url=${CARDTABLE_URL:-http://localhost:8080}
game=$(jq -rn --arg game "${1:-pesten}" '$game | @uri')
token='' tries=3 sent=0
resign_after=200 # moves, where the game offers it: random play rarely ends a Patience

# call PATH [JSON] prints the reply. While there is none, or it says "later", the same request goes again.
call() {
    for _ in $(seq "$tries"); do
        reply=$(curl -s --max-time 40 -w '%{http_code}' ${token:+-H "Authorization: Bearer $token"} ${2:+-d "$2"} \
            "${url%/}/v1/$1") || reply=000
        case $reply in
        *200 | *409) printf '%s\n' "${reply%???}" && return ;;
        *000 | *429 | *50[234]) sleep 1 ;;
        *) printf %s "${reply%???}" | jq -r '.error | "\(.reason): \(.message)"' >&2; return 1 ;;
        esac
    done
    echo "No Cardtable server answers at $url." >&2 && return 1
}
pick() { printf %s "$view" | jq -rc --argjson sent "$sent" --argjson enough "$resign_after" "$1"; }

view=$(call "games/$game")
tries=60 # the address is right, so from here on wait for a server that restarts
player=$(call players '{"displayName": "Shell"}')
token=$(printf %s "$player" | jq -r .token)
view=$(call tables "$(pick '{game: .id, bots: (.defaultSeats - 1), botDelay: "0s", requestId: "table"}')")
table=tables/$(pick .tableId)

# One line from a view: what to do next, and with what. An error here is a 409, so somebody else was quicker.
next='if .error then "look" elif .status == "STATUS_FINISHED" then "stop"
      elif .seat as $me | .waitingFor | index($me) | not then "wait \(.version)"
      else [.legalMoves[] | select(.optional | not).text | select(. != "resign")] as $moves
           | (first(.legalMoves[].text | select(. == "resign" and ($sent >= $enough or $moves == [])))
              // $moves[(now * 1e6 | floor) % ($moves | length)]) as $text
           | "move \({text: $text, prompt, requestId: "move-\($sent)"})" end'

while step=$(pick "$next") && [ "$step" != stop ]; do
    case $step in
    look) view=$(call "$table") ;;
    wait*) view=$(call "$table?after=${step#wait }") ;;
    move*)
        printf '%s\n' "$step"
        sent=$((sent + 1))
        view=$(call "$table/moves" "${step#move }")
        ;;
    esac
done
pick '"Table \(.tableId) is finished. Won by: \([.seats[.result.winners[]].displayName] | join(", ") | sub("^$"; "nobody"))"'
