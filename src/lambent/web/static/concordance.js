// What a search finds: counts, frequencies, and a page of the concordance whose lines open their analyses.

import { change, without } from "./address.js";
import { fetchAnalysis, showAnalyses } from "./analysis.js";
import { byId, element, withShare } from "./dom.js";
import { grouped, showPage, skipped } from "./paging.js";
import { ask } from "./server.js";

const PAGE = 20;
const CLOSED = without(["open", "reading"]);
let opened; // the line whose analysis was shown last

export async function prepareMatches(state) {
  const pages = { skip: skipped(state, "skip"), skip_values: skipped(state, "values"), limit: PAGE };
  const found = await ask("search", { bank: state.bank, query: state.text, by: state.by || null, ...pages });
  const open = found.hits[state.open];
  const setting = open && { title: `Sentence ${open.id}`, hit: open.word, back: () => change(CLOSED) };
  const analysis = open && await fetchAnalysis({ record: { bank: state.bank, number: open.number } }, state, setting);
  return () => {
    byId("found").hidden = false;
    const within = found.words ? `${grouped(found.words)} word${found.words > 1 ? "s" : ""} in ` : "";
    byId("counts").textContent = `${within}${grouped(found.sentences)} of ${grouped(found.total)} sentences`;
    showFrequencies(found);
    showLines(found, open);
    if (open) showAnalyses([analysis]);
    moveFocus(open && state.open);
  };
}

// The focus goes to an analysis that is opened, and back to its line when it is closed.
function moveFocus(line) {
  if (line && line !== opened) {
    byId("analyses").firstElementChild.focus({ preventScroll: true });
    byId("analyses").scrollIntoView();
  } else if (!line && opened && !document.activeElement.closest("form, nav, .pager")) {
    byId("concordance").querySelectorAll("button")[opened]?.focus();
  }
  opened = line;
}

function showFrequencies({ frequencies, values }) {
  showPage(byId("values"), { noun: "Values", key: "values", size: PAGE, shown: frequencies.length, total: values });
  byId("frequencies").replaceChildren(...frequencies.map(([value, count]) => {
    const item = element("li", {}, element("span", {}, value), " ", element("span", {}, grouped(count)));
    return withShare(item, count / frequencies[0][1]);
  }));
}

function showLines({ hits, more }, open) {
  showPage(byId("lines"), { noun: "Lines", key: "skip", size: PAGE, shown: hits.length, more, reset: CLOSED });
  byId("concordance").hidden = !hits.length;
  byId("concordance").tBodies[0].replaceChildren(...hits.map((hit, line) => {
    const onclick = () => {
      opened = undefined;
      change({ ...CLOSED, open: line });
    };
    return element("tr", { ariaCurrent: hit === open ? "true" : null },
      element("td", {}, element("button", { className: "link", title: `Show the analysis of ${hit.id}`, onclick }, hit.id)),
      element("td", { className: "before" }, element("bdi", {}, hit.before), " "),
      element("td", {}, element("b", {}, hit.hit), ` ${hit.after}`),
      element("td", { className: "type", title: hit.type }, hit.type));
  }));
}
