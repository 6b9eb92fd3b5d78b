// A list that the service gives in pages.
import { useState } from "preact/hooks";
import { t } from "../i18n/interface";
import { useLoaded, useRequest } from "../ui/hooks";
import { explain } from "../ui/toast";

interface Page<Row> {
  rows: Row[];
  next: string;
}

/** Gives the rows so far, and what goes under them: a button for more, or why there are none. */
export function usePages<Row>(load: (pageToken?: string) => Promise<Page<Row>>, whenEmpty: string) {
  const first = useLoaded(() => load(), []);
  const [later, setLater] = useState<Page<Row>[]>([]);
  const [busy, run] = useRequest();
  const pages = first.value ? [first.value, ...later] : [];
  const rows = pages.flatMap((page) => page.rows);
  const next = pages.at(-1)?.next;
  const why = first.error ? explain(first.error) : first.value ? whenEmpty : t("loading");
  const end = next ? (
    <button disabled={busy} onClick={() => run(async () => setLater([...later, await load(next)]))}>
      {t("showMore")}
    </button>
  ) : (
    !rows.length && <p class="note">{why}</p>
  );
  return [rows, end] as const;
}
