// One record: its readings, the words with their types, and a picture.

import { change, pinsOf } from "./address.js";
import { byId, copy, download, element, offer, say, withShare } from "./dom.js";
import { ask } from "./server.js";

const CELL = 8; // pixels in the unit of a picture's width
const KINDS = {
  proof: "Proof", gentzen: "Sequent calculus", net: "Proof net", arcs: "Dependencies",
  fstructure: "F-structure", cstructure: "C-structure", fragments: "Before gluing",
};

// Fetch the view of what `source` asks for, and give the function that shows it.
// `sentence` is given if words can be pinned, and `hit` is a word to mark.
export async function prepareAnalysis(source, state, { sentence, hit } = {}) {
  const room = Math.max(40, Math.floor((document.querySelector("main").clientWidth - 130) / CELL));
  const reading = Math.max(0, (parseInt(state.reading) || 1) - 1);
  const view = await ask("draw", { ...source, reading, kind: state.kind, width: state.fold === "no" ? 0 : room });
  return () => {
    byId("analysis").hidden = false;
    Object.assign(byId("status"), { textContent: view.status, className: `badge ${view.status}` });
    byId("reason").textContent = view.reason ?? "";
    showStepper(view.reading, view.readings);
    showWords(view.words, pinsOf(state), view.typed && sentence, hit);
    byId("reading").hidden = !view.readings;
    if (view.readings) showView(view, state);
  };
}

function showStepper(number, count) {
  byId("stepper").hidden = !count;
  byId("position").textContent = `Reading ${number + 1} of ${count}`;
  offer(byId("previous"), number > 0 && (() => change({ reading: number }, true)));
  offer(byId("next"), number + 1 < count && (() => change({ reading: number + 2 }, true)));
}

function showWords(words, pins, sentence, hit) {
  const focused = document.activeElement.dataset.word;
  const boxes = words.map((word, number) => {
    const className = `word-box ${number in pins ? "pinned" : ""} ${number === hit ? "hit" : ""}`;
    const type = element("span", { className: "type" }, word.shown ?? pins[number] ?? "");
    const box = element(sentence ? "button" : "span", { className }, element("b", {}, word.form), " ", type);
    box.dataset.word = number;
    if (sentence) Object.assign(box, { ariaHasPopup: "dialog", onclick: () => choose(word, number, pins, sentence) });
    return box;
  });
  byId("words").replaceChildren(...boxes.map((box) => element("li", {}, box)));
  boxes[focused]?.focus();
  byId("hint").hidden = !sentence;
  byId("unpin-all").hidden = !Object.keys(pins).length;
  byId("unpin-all").onclick = () => {
    boxes[0]?.focus();
    change({ ...Object.fromEntries(Object.keys(pins).map((number) => [`pin${number}`])), reading: undefined });
  };
}

async function choose(word, number, pins, sentence) {
  const address = location.hash;
  say("Working…");
  const alternatives = await ask("types", { ...sentence, word: number }).catch((error) => say(error.message));
  if (!alternatives || address !== location.hash) return;
  say("");
  const pin = (type) => change({ [`pin${number}`]: type, reading: undefined });
  const buttons = alternatives.map(({ type, shown, probability }) => {
    const percentage = probability < 0.001 ? "<0.1%" : `${(100 * probability).toFixed(1)}%`;
    const properties = { ariaCurrent: type === word.type ? "true" : null, onclick: () => pin(type) };
    const parts = [element("span", { className: "type" }, shown), " ", element("span", {}, percentage)];
    return withShare(element("button", properties, ...parts), probability);
  });
  byId("chooser-title").textContent = `Pin a type for “${word.form}”`;
  byId("alternatives").replaceChildren(...buttons.map((button) => element("li", {}, button)));
  const own = byId("own-type").elements.type;
  own.value = word.type ?? "";
  byId("type-error").hidden = true;
  own.form.onsubmit = (event) => {
    event.preventDefault();
    const complain = (error) => Object.assign(byId("type-error"), { hidden: false, textContent: error.message });
    ask("parse", { ...sentence, pins: { [number]: own.value } }).then(() => pin(own.value), complain);
  };
  Object.assign(byId("unpin"), { hidden: !(number in pins), onclick: () => pin(undefined) });
  byId("chooser").showModal();
}

function showView(view, state) {
  const facts = Object.entries(view.facts).flatMap(([name, fact]) => [element("dt", {}, name), element("dd", {}, fact)]);
  byId("facts").replaceChildren(...facts);
  showKinds(view);
  byId("fold").checked = state.fold !== "no";
  byId("fold").onchange = ({ target }) => change({ fold: target.checked ? undefined : "no" }, true);
  byId("picture").replaceChildren(new DOMParser().parseFromString(view.svg, "image/svg+xml").documentElement);
  byId("copy-latex").onclick = () => copy(view.latex, "the picture as a LaTeX document");
  byId("download-svg").onclick = () => download(view.svg, "image/svg+xml", `${view.kind}.svg`);
  byId("copy-link").onclick = () => copy(location.href, "a link to this view");
}

function showKinds({ kind, kinds }) {
  const focused = byId("kinds").contains(document.activeElement);
  byId("kinds").replaceChildren(...kinds.map((value) => {
    const properties = { type: "radio", name: "kind", value, checked: value === kind };
    const radio = element("input", { ...properties, onchange: () => change({ kind: value }, true) });
    return element("label", {}, radio, KINDS[value]);
  }));
  if (focused) byId("kinds").querySelector(":checked").focus();
}
