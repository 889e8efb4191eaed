// What a search finds: counts, frequencies, and a page of the concordance whose lines open their analyses.

import { change } from "./address.js";
import { prepareAnalysis } from "./analysis.js";
import { byId, element, offer, withShare } from "./dom.js";
import { ask } from "./server.js";

const PAGE = 20;
const grouped = (number) => number.toLocaleString("en");

export async function prepareMatches(state) {
  const skip = Math.max(0, parseInt(state.skip) || 0);
  const found = await ask("search", { bank: state.bank, query: state.text, by: state.by || null, skip, limit: PAGE });
  const open = found.hits[state.open];
  const source = open && { record: { bank: state.bank, number: open.number } };
  const showAnalysis = open && await prepareAnalysis(source, state, { hit: open.word });
  return () => {
    byId("found").hidden = false;
    const within = found.words ? `${grouped(found.words)} words in ` : "";
    byId("counts").textContent = `${within}${grouped(found.sentences)} of ${grouped(found.total)} sentences`;
    showFrequencies(found.frequencies);
    showPage(found, skip, open);
    if (!open) return;
    showAnalysis();
    if (byId("concordance").dataset.opening) byId("analysis").focus();
    delete byId("concordance").dataset.opening;
  };
}

function showFrequencies(frequencies) {
  byId("frequencies").replaceChildren(...frequencies.map(([value, count]) => {
    const item = element("li", {}, element("span", {}, value), " ", element("span", {}, grouped(count)));
    return withShare(item, count / frequencies[0][1]);
  }));
}

function showPage({ hits, more }, skip, open) {
  const turn = (to) => () => change({ skip: Math.max(0, to), open: undefined, reading: undefined });
  byId("pager").hidden = byId("concordance").hidden = !hits.length;
  byId("page").textContent = `Lines ${grouped(skip + 1)}–${grouped(skip + hits.length)}`;
  offer(byId("earlier"), skip > 0 && turn(skip - PAGE));
  offer(byId("later"), more && turn(skip + PAGE));
  byId("concordance").tBodies[0].replaceChildren(...hits.map((hit, line) => {
    const onclick = () => {
      byId("concordance").dataset.opening = "yes";
      change({ open: line, reading: undefined });
    };
    return element("tr", { ariaCurrent: hit === open ? "true" : null },
      element("td", {}, element("button", { className: "link", title: "Show the analysis", onclick }, hit.id)),
      element("td", { className: "before" }, element("bdi", {}, hit.before)),
      element("td", {}, element("b", {}, hit.hit), ` ${hit.after}`),
      element("td", { className: "type", title: hit.type }, hit.type));
  }));
}
