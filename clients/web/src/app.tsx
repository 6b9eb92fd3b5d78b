import type { Game } from "@cardtable/client";
import { useEffect, useState } from "preact/hooks";
import { Sprite } from "./art/sprite";
import { language } from "./i18n/language";
import { Home } from "./lobby/home";
import { Setup } from "./lobby/setup";
import { parseRoute, type Route } from "./route";
import { client, signIn } from "./service";
import { LiveTable } from "./table/live";
import { Replay } from "./table/replay";
import { useListener, useLoaded } from "./ui/hooks";
import { LANGUAGE_CHANGED, Pending } from "./ui/page";
import { Toasts } from "./ui/toast";

function Page({ route, games }: { route: Route; games: Game[] }) {
  if (route.page === "table") return <LiveTable key={route.tableId} {...route} games={games} />;
  if (route.page === "replay") return <Replay key={route.tableId} {...route} games={games} />;
  const game = route.page === "new" && games.find(({ id }) => id === route.game);
  return game ? <Setup key={game.id} game={game} /> : <Home games={games} />;
}

export function App() {
  const [fragment, setFragment] = useState(location.hash);
  const [spoken, setSpoken] = useState(language());
  const signedIn = useLoaded(() => signIn().then(() => true), []);
  const games = useLoaded(() => client.listGames(), [spoken]);
  useListener(window, "hashchange", () => setFragment(location.hash));
  useListener(window, LANGUAGE_CHANGED, () => setSpoken((client.options.language = language())));
  useEffect(() => {
    document.documentElement.lang = spoken;
  }, [spoken]);
  useEffect(() => void scrollTo(0, 0), [fragment]);
  return (
    <>
      <Sprite />
      {signedIn.value && games.value ? (
        <Page route={parseRoute(fragment)} games={games.value} />
      ) : (
        <Pending error={signedIn.error ?? games.error} />
      )}
      <Toasts />
    </>
  );
}
