// A long list is shown a page at a time. A key of the state says how many items go before the page.

import { change, current } from "./address.js";
import { showPager } from "./dom.js";

export const grouped = (number) => number.toLocaleString("en");
export const skipped = (state, key) => Math.max(0, parseInt(state[key]) || 0);

// The page has `shown` items, of a `total` if that is known. Turning it also makes the changes in `reset`.
export function showPage(pager, { noun, key, size, shown, total, more, reset }) {
  const skip = skipped(current(), key);
  const turn = (step) => {
    const to = Math.max(0, skipped(current(), key) + step * size);
    if (total === undefined || to < total) change({ [key]: to, ...reset });
  };
  const label = `${noun} ${grouped(skip + 1)}–${grouped(skip + shown)}${total ? ` of ${grouped(total)}` : ""}`;
  const hasLater = more ?? skip + shown < total;
  pager.hidden = !skip && !hasLater;
  showPager(pager, shown ? label : "Past the end", skip > 0, hasLater, turn);
}
