import type { Zone } from "@cardtable/client";
import type { ComponentChildren } from "preact";
import { SuitIcon } from "../art/card";
import { suitOf } from "../i18n/cards";
import { Icon } from "../ui/icons";
import { useControls } from "./controls";
import { Pile } from "./pile";

function emptyMark({ name }: Zone): ComponentChildren {
  const [kind, which = ""] = name.split("-");
  if (kind === "foundation") return <SuitIcon suit={suitOf(which)} />;
  return kind === "stock" && <Icon name="again" />;
}

/** The stock, the waste and four foundations above seven columns. */
export function Patience({ children }: { children: ComponentChildren }) {
  const { view } = useControls();
  return (
    <>
      <div class="patience">
        {view.zones.map((zone) => (
          <Pile key={zone.id} zone={zone} own>
            {emptyMark(zone)}
          </Pile>
        ))}
      </div>
      {children}
    </>
  );
}
