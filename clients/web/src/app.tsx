import type { Game } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { Sprite } from "./art/sprite";
import { language } from "./i18n/language";
import { Home } from "./lobby/home";
import { Setup } from "./lobby/setup";
import { Leaderboard } from "./player/leaderboard";
import { Lost, PlayerLink } from "./player/players";
import { You } from "./player/you";
import { parseRoute, type Route } from "./route";
import { client, clientFor, isLost, myId, PLAYER_CHANGED, signIn } from "./service";
import { LiveTable } from "./table/live";
import { Replay } from "./table/replay";
import { useListener, useLoaded, useRedrawOn } from "./ui/hooks";
import { LANGUAGE_CHANGED, Pending } from "./ui/page";
import { Toasts } from "./ui/toast";

function Page({ route, games }: { route: Route; games: Game[] }) {
  if (route.page === "table") return <LiveTable key={route.tableId} {...route} games={games} />;
  if (route.page === "replay") return <Replay key={route.tableId} {...route} games={games} />;
  if (route.page === "you") return <You games={games} />;
  const game = "game" in route && games.find(({ id }) => id === route.game);
  if (!game) return <Home games={games} />;
  if (route.page === "leaderboard") return <Leaderboard game={game} games={games} />;
  return <Setup key={game.id} game={game} />;
}

/** The page of whoever has the device. Nothing of it stays on the screen when that becomes another player. */
function Visit({ route, spoken }: { route: Route; spoken: string }) {
  const signedIn = useLoaded(() => signIn().then(() => true), [myId()]);
  const games = useLoaded(() => clientFor().listGames(), [spoken]);
  if (!signedIn.value || !games.value || !myId()) return <Pending error={signedIn.error ?? games.error} />;
  return <Page key={myId()} route={route} games={games.value} />;
}

export function App() {
  const [spoken, setSpoken] = useState(language());
  useRedrawOn("hashchange");
  useRedrawOn(PLAYER_CHANGED);
  useRedrawOn("storage"); // another tab has changed the player
  useListener(window, LANGUAGE_CHANGED, () => setSpoken((client.options.language = language())));
  useEffect(() => {
    document.documentElement.lang = spoken;
  }, [spoken]);
  useEffect(() => void scrollTo(0, 0), [location.hash]);
  const route = parseRoute(location.hash);
  return (
    <>
      <Sprite />
      {route.page === "player" ? (
        <PlayerLink key={route.token} token={route.token} />
      ) : isLost() ? (
        <Lost />
      ) : (
        <Visit route={route} spoken={spoken} />
      )}
      <Toasts />
    </>
  );
}
