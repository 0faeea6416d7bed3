// The small parts that the pages of this folder share.

import { count } from "../ui/amounts.js";
import { Button, Table } from "../ui/parts.js";
import { h, useEffect, useRef, useState } from "../ui/view.js";

/** How often a page that shows traffic asks again. */
export const LIVE = { every: 2000 };

const ROWS_AT_A_TIME = 100;

export const keyText = (keys) => keys.join(", ") || "none";

/** Writes a run of three or more ids as its first and its last. */
export function idsText(ids) {
  const runs = [];
  for (const id of ids.toSorted((a, b) => a - b)) {
    if (runs.at(-1)?.at(-1) === id - 1) runs.at(-1).push(id);
    else runs.push([id]);
  }
  return runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", "))).join(", ");
}

/** Unlike a disabled button, one that is `unavailable` keeps the focus. */
export const Action = ({ unavailable, onClick, ...properties }) =>
  h(Button, {
    ...properties,
    "aria-disabled": Boolean(unavailable),
    onClick: (event) => (unavailable ? event.preventDefault() : onClick?.(event)),
  });

/** Says that a change was made. It takes the focus if the change has removed the button that had it. */
export function Done({ text }) {
  const element = useRef();
  useEffect(() => {
    if (document.activeElement === document.body) element.current?.focus();
  }, [text]);
  return text && h("p.done", { ref: element, role: "status", tabIndex: -1 }, text);
}

/** A card whose content is hidden until it is asked for. */
export const FoldedCard = ({ title, children }) =>
  h("section", null, h("details", null, h("summary", null, title), h("div.stack", null, children)));

/** The first of some items, and a line that says how many are left out and shows more. */
export function useFirst(items, step) {
  const [most, setMost] = useState(step);
  const shown = items.slice(0, most);
  const more = items.length > step && h("div.row.centred", null,
    h("span.quiet", { role: "status" }, `${count(shown.length)} of ${count(items.length)} are shown.`),
    h(Action, { unavailable: shown.length === items.length, onClick: () => setMost(most + step) }, "Show more"));
  return [shown, more];
}

export function LongTable({ rows, step = ROWS_AT_A_TIME, ...properties }) {
  const [shown, more] = useFirst(rows, step);
  return [h(Table, { rows: shown, ...properties }), more];
}

/** A table whose rows become paragraphs on a phone, for cells that say what they are. */
export const FlowingTable = (properties) => h("div.stack.flowing", null, h(LongTable, properties));

/** A bar that is filled to a share of its length, and turns red past the whole. */
export const Meter = ({ share }) =>
  h("span.meter", { class: share > 1 && "over" }, h("i", { style: { width: `${100 * Math.min(1, share)}%` } }));
