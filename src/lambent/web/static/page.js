// The tools: their forms put a state in the URL, and the state decides what is asked of the server.

import { current, go, hashOf, pinsKept } from "./address.js";
import { prepareMatches } from "./concordance.js";
import { byId, copy, element, say } from "./dom.js";
import { setUpEditor } from "./editor.js";
import { prepareVerdict } from "./entailment.js";
import { showFault } from "./faults.js";
import { editorOf, fieldsOf, fillIn, follow, isEdited, lastState, restore } from "./forms.js";
import { OWN_LOGIC, prepareSequent, prepareText, prepareWritten } from "./parsing.js";
import { ask } from "./server.js";

const SETTLING = 200; // milliseconds after the window's last change of size

// Each tool fetches what a state needs, and gives the function that shows it.
const TOOLS = {
  sentence: prepareText,
  entail: prepareVerdict,
  sequent: prepareSequent,
  grammar: prepareWritten,
  search: prepareMatches,
};

const main = document.querySelector("main");
const toolOf = (state) => Object.hasOwn(TOOLS, state.tool) ? state.tool : "sentence";
let latest = {};

async function show() {
  const state = latest = current();
  const form = byId(toolOf(state));
  byId("chooser").close();
  follow(form, state);
  showTools(form);
  document.title = state.text ? `${state.text.slice(0, 60)} · lambent` : "lambent";
  let reveal = () => {};
  if ("text" in state) {
    main.ariaBusy = "true";
    say("Working…");
    reveal = await TOOLS[form.id]({ ...fieldsOf(form), ...state }).catch((error) => () => showFault(error, form));
  }
  if (state !== latest) return;
  main.ariaBusy = "false";
  say("");
  for (const result of byId("results").children) result.hidden = true;
  reveal();
  markIfOld();
}

function showTools(form) {
  for (const link of document.querySelectorAll("nav [data-tool]")) {
    const { tool } = link.dataset;
    link.ariaCurrent = tool === form.id ? "page" : null;
    link.hash = hashOf({ ...lastState(byId(tool)), tool }); // so a tool is found as it was left
    byId(tool).hidden = tool !== form.id;
  }
}

function markIfOld() {
  byId("old").hidden = !("text" in latest && isEdited(byId(toolOf(latest))));
}

// The state that a form asks for. Pins stay on their sentences, as long as the types are in the same notation.
function stateOf(form) {
  const [fields, before] = [fieldsOf(form), current()];
  const sameTypes = toolOf(before) === form.id && ["lang", "formalism"].every((name) => fields[name] === before[name]);
  return { tool: form.id, ...fields, kind: before.kind, fold: before.fold, ...sameTypes && pinsKept(before, fields.text) };
}

function copyLink(form) {
  const hash = "text" in latest && !isEdited(form) ? location.hash : hashOf(stateOf(form));
  copy(new URL(hash, location).href, "a link to this input");
}

function setUpForm(form, examples) {
  const button = (label, onclick) => element("button", { type: "button", className: "link", onclick }, label);
  form.onsubmit = (event) => {
    event.preventDefault();
    go(stateOf(form));
  };
  form.oninput = markIfOld;
  form.onkeydown = (event) => {
    const { key, target, ctrlKey, metaKey, shiftKey, isComposing } = event;
    if (key !== "Enter" || isComposing || !(ctrlKey || metaKey || (target.matches(".prose") && !shiftKey))) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.querySelector(".examples").prepend("Try", ...examples.map(({ title, ...fields }) => button(title ?? fields.text, () => {
    fillIn(form, fields);
    form.requestSubmit();
  })), Object.assign(button("Copy link", () => copyLink(form)), { className: "copy-link push" }));
  if (editorOf(form)) setUpEditor(editorOf(form));
  restore(form, examples);
}

function setUp(about) {
  const option = ([value, text]) => new Option(text ?? value, value);
  const list = (form, name, pairs) => byId(form).elements[name].append(...pairs.map(option));
  list("sentence", "lang", Object.entries(about.languages));
  list("entail", "lang", about.entailment.map((code) => [code, about.languages[code]]));
  list("sequent", "logic", [...about.logics.map((name) => [name]), [OWN_LOGIC, "Your own…"]]);
  list("search", "bank", about.banks.map((name) => [name]));
  list("search", "by", [["", "nothing"], ...about.fields.map((name) => [name])]);
  for (const tool of Object.keys(TOOLS)) setUpForm(byId(tool), about.examples[tool]);
  if (!about.banks.length) {
    for (const part of byId("search").children) part.hidden = part.id !== "no-bank";
  }
}

// Pictures fold again when the width changes, and not when a phone's keyboard takes some height.
function followWidth() {
  let [width, settling] = [innerWidth];
  addEventListener("resize", () => {
    if (width === innerWidth) return;
    width = innerWidth;
    clearTimeout(settling);
    settling = setTimeout(() => byId("analyses").hidden || byId("chooser").open || show(), SETTLING);
  });
}

try {
  setUp(await ask("about"));
  addEventListener("hashchange", show);
  followWidth();
  if (!location.hash) setTimeout(() => byId("sentence").elements.text.focus());
  await show();
} catch (error) {
  showFault(error);
}
