// The ways in which a device comes to another player.
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { links } from "../route";
import { addPlayer, clientFor, isLost, me, otherPlayers, playAs } from "../service";
import { NameInput } from "../ui/fields";
import { useLoaded, useRequest } from "../ui/hooks";
import { Bar, Pending } from "../ui/page";

function OtherPlayers({ onChoose }: { onChoose?(): void }) {
  return (
    <>
      {otherPlayers().map((player) => (
        <button key={player.playerId} onClick={() => (onChoose?.(), playAs(player))}>
          {t("iAm", { name: player.displayName })}
        </button>
      ))}
    </>
  );
}

/** The device's other players, and a new one. */
export function PlayerChoice({ onChoose }: { onChoose?(): void }) {
  const [name, setName] = useState("");
  const [busy, run] = useRequest();
  return (
    <div class="player-choice">
      <OtherPlayers onChoose={onChoose} />
      <NameInput label={t("newPlayersName")} value="" onChange={setName} />
      <button disabled={busy || !name.trim()} onClick={() => run(() => addPlayer(name).then(onChoose))}>
        {t("addPlayer")}
      </button>
    </div>
  );
}

/** The page keeps a refused token until the player gives it up, since an operator may yet put the secret back. */
export function Lost() {
  const [busy, run] = useRequest();
  const name = me()?.displayName ?? "";
  return (
    <>
      <Bar />
      <main class="narrow">
        <section class="sheet">
          <div role="alert">
            <h2>{t("lost", { name })}</h2>
            <p>{t("lostNote")}</p>
          </div>
          <button onClick={() => location.reload()}>{t("tryAgain")}</button>
          <OtherPlayers />
          <button class="primary" disabled={busy} onClick={() => run(() => addPlayer(name, { forgetting: true }))}>
            {t("startAfresh")}
          </button>
        </section>
      </main>
    </>
  );
}

/** Where a player's own link leads. It asks first, or a stranger's link could make somebody play as that stranger. */
export function PlayerLink({ token }: { token: string }) {
  const { value: player, error } = useLoaded(() => clientFor(token).renewToken(), []);
  if (!player) return <Pending error={error} />;
  const accept = () => {
    playAs(player, { forgetting: isLost() });
    location.replace(links.home);
  };
  return (
    <>
      <Bar />
      <main class="narrow">
        <section class="sheet">
          <h2>{t("whoAreYou")}</h2>
          <p>{t("linkOf", { name: player.displayName })}</p>
          <button class="primary" onClick={accept}>
            {t("iAm", { name: player.displayName })}
          </button>
          <button onClick={() => location.replace(links.home)}>{t("cancel")}</button>
        </section>
      </main>
    </>
  );
}
