// A card for each record: its readings, the words with their types, and a picture.

import { change, current, pinKey, without } from "./address.js";
import { byId, copy, describe, download, element, showPager, tell } from "./dom.js";
import { FACTS, KINDS, STATUSES } from "./glossary.js";
import { choose } from "./pins.js";
import { ask } from "./server.js";

const CELL = 8; // pixels in the unit of a picture's width
const MARGINS = { wide: 130, narrow: 90 }; // pixels of the page, the card and the picture

// The width at which pictures fold.
function room() {
  const { clientWidth } = document.querySelector("main");
  return Math.max(30, Math.floor((clientWidth - MARGINS[clientWidth > 640 ? "wide" : "narrow"]) / CELL));
}

// Fetch the view of what `source` asks for. Of the `setting`, which comes back with it, all is optional: a `title`,
// the `readingKey` in the state, the `sentence` and its `pins` if words can be pinned, a `hit` to mark, a way `back`.
export async function fetchAnalysis(source, state, { readingKey = "reading", pins = {}, ...setting } = {}) {
  const reading = Math.max(0, (parseInt(state[readingKey]) || 1) - 1);
  const width = state.fold === "no" ? 0 : room();
  const view = await ask("draw", { ...source, reading, kind: state.kind, width, count: true });
  return { ...setting, readingKey, pins, view };
}

// Cards are used again, so that what has the focus keeps it.
export function showAnalyses(analyses) {
  const list = byId("analyses");
  while (list.children.length > analyses.length) list.lastElementChild.remove();
  while (list.children.length < analyses.length) list.append(byId("analysis").content.firstElementChild.cloneNode(true));
  list.hidden = false;
  analyses.forEach((analysis, place) => showCard((name) => list.children[place].querySelector(`.${name}`), analysis, place));
}

function showCard(part, analysis, place) {
  const { view, title, back } = analysis;
  part("heading").hidden = !title;
  part("title").textContent = title;
  Object.assign(part("back"), { hidden: !back, onclick: back });
  Object.assign(part("badge"), { textContent: view.status, className: `badge ${view.status}` });
  part("gloss").textContent = STATUSES[view.status];
  tell(part("reason"), view.reason);
  tell(part("warnings"), view.warnings.map((warning) => `Warning: ${warning}`).join("\n"));
  showStepper(part("pager"), analysis);
  showWords(part("words"), analysis);
  showPins(part, analysis);
  describe(part("facts"), Object.entries(view.facts).map(([name, fact]) => [name, fact, FACTS[name]]));
  part("drawn").hidden = !view.svg;
  if (view.svg) showPicture(part, view, place);
}

// A step counts from the address, not from the view, which may lag some clicks behind.
function showStepper(pager, { view: { reading, readings, more }, readingKey }) {
  const within = (number) => Math.max(1, Math.min(number, readings));
  const turn = (step) => change({ [readingKey]: within(within(parseInt(current()[readingKey]) || 1) + step) }, true);
  pager.hidden = !readings;
  showPager(pager, `Reading ${reading + 1} of ${more ? "the first " : ""}${readings}`, reading > 0, reading + 1 < readings, turn);
}

function showWords(list, analysis) {
  const { view, pins, hit } = analysis;
  const canPin = view.typed && analysis.sentence;
  const focused = list.contains(document.activeElement) ? document.activeElement.dataset.word : undefined;
  const boxes = view.words.map((word, number) => {
    const className = `word-box ${number in pins ? "pinned" : ""} ${number === hit ? "hit" : ""}`;
    const type = element("span", { className: "type" }, word.shown ?? pins[number] ?? "");
    const box = element(canPin ? "button" : "span", { className }, element("b", {}, word.form), " ", type);
    box.dataset.word = number;
    if (canPin) Object.assign(box, { ariaHasPopup: "dialog", onclick: () => choose(word, number, analysis) });
    return box;
  });
  list.replaceChildren(...boxes.map((box) => element("li", {}, box)));
  boxes[focused]?.focus();
}

function showPins(part, { view, sentence, pins, readingKey }) {
  const numbers = Object.keys(pins);
  const named = numbers.map((number) => `“${view.words[number]?.form}” to ${pins[number]}`).join(", ");
  const blamed = numbers.length && view.status !== "proved";
  tell(part("blame"), blamed ? `No whole proof was found with your pin of ${named}. Another type may fit the other words.` : "");
  part("hint").hidden = !(view.typed && sentence && view.words.length);
  part("unpin-all").hidden = !numbers.length;
  part("unpin-all").onclick = () => {
    part("word-box").focus();
    change(without([...numbers.map((number) => pinKey(number, sentence.text)), readingKey]));
  };
}

function showPicture(part, view, place) {
  showKinds(part("kinds"), view, `kind${place}`);
  part("fold").checked = current().fold !== "no";
  part("fold").onchange = ({ target }) => change({ fold: target.checked ? undefined : "no" }, true);
  part("caption").textContent = KINDS[view.kind][1];
  part("picture").replaceChildren(new DOMParser().parseFromString(view.svg, "image/svg+xml").documentElement);
  widen(part("picture").firstChild);
  part("scrolls").hidden = part("picture").scrollWidth <= part("picture").clientWidth;
  part("copy-latex").onclick = () => copy(view.latex, "the picture as a LaTeX document");
  part("download-svg").onclick = () => download(view.svg, "image/svg+xml", `${view.kind}.svg`);
}

// The server can only estimate how wide text is, and a wider font would be cut off.
function widen(svg) {
  const { x, width } = svg.lastElementChild.getBBox();
  const needed = Math.ceil(x + width + svg.lastElementChild.transform.baseVal.getItem(0).matrix.e);
  if (needed > svg.viewBox.baseVal.width) svg.width.baseVal.value = svg.viewBox.baseVal.width = needed;
}

function showKinds(group, { kind, kinds }, name) {
  const focused = group.contains(document.activeElement);
  group.replaceChildren(...kinds.map((value) => {
    const properties = { type: "radio", name, value, checked: value === kind };
    const radio = element("input", { ...properties, onchange: () => change({ kind: value }, true) });
    return element("label", {}, radio, KINDS[value][0]);
  }));
  if (focused) group.querySelector(":checked").focus({ preventScroll: true });
}
