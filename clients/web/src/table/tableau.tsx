import type { Zone } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { SuitIcon } from "../art/card";
import { suitOf } from "../i18n/cards";
import { Icon } from "../ui/icons";
import { useControls } from "./controls";
import { Halves } from "./halves";
import { Pile } from "./pile";

function emptyMark({ name }: Zone): ComponentChildren {
  const [kind, which = ""] = name.split("-");
  if (kind === "foundation") return <SuitIcon suit={suitOf(which)} />;
  return kind === "stock" && <Icon name="again" />;
}

/** One player's columns, under a row of piles. */
export function Tableau({ children }: { children: ComponentChildren }) {
  const { view } = useControls();
  const board = (
    <div class="tableau">
      {view.zones.map((zone) => (
        <Pile key={zone.id} zone={zone} own>
          {emptyMark(zone)}
        </Pile>
      ))}
    </div>
  );
  return (
    <Halves board={board} zones={[]}>
      {children}
    </Halves>
  );
}
