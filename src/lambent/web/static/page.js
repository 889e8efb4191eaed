// The four tools: their forms put a state in the URL, and the state decides what is asked of the server.

import { current, go, hashOf, pinsOf } from "./address.js";
import { prepareAnalysis } from "./analysis.js";
import { prepareMatches } from "./concordance.js";
import { byId, element, say } from "./dom.js";
import { ask } from "./server.js";

const OWN_LOGIC = "own";
const READINGS = { guessed: 5, written: 100 };

// Each tool fetches what a state needs, and gives the function that shows it.
const TOOLS = {
  sentence: (state) => parse({ text: state.text, lang: state.lang }, READINGS.guessed, state),
  grammar({ text, grammar, formalism, ...state }) {
    return parse({ text, grammar, formalism }, READINGS.written, state);
  },
  sequent(state) {
    const logic = state.logic === OWN_LOGIC ? state.postulates : state.logic;
    return prepareAnalysis({ prove: { sequent: state.text, logic } }, state);
  },
  search: prepareMatches,
};

function parse(sentence, nbest, state) {
  return prepareAnalysis({ parse: { ...sentence, nbest, pins: pinsOf(state) } }, state, { sentence });
}

let latest = {};

async function show() {
  const [before, state] = [latest, current()];
  latest = state;
  const tool = Object.hasOwn(TOOLS, state.tool) ? state.tool : "sentence";
  byId("chooser").close();
  showForm(tool, state, before);
  const main = document.querySelector("main");
  let reveal = () => {};
  if ("text" in state) {
    main.ariaBusy = "true";
    say("Working…");
    reveal = await TOOLS[tool]({ ...fieldsOf(byId(tool)), ...state }).catch((error) => () => showError(error));
  }
  if (state !== latest) return;
  main.ariaBusy = "false";
  say("");
  for (const id of ["error", "analysis", "found"]) byId(id).hidden = true;
  reveal();
}

function showError(error) {
  Object.assign(byId("error"), { hidden: false, textContent: error.message });
}

const fieldsOf = (form) => Object.fromEntries(new FormData(form));

function showForm(tool, state, before) {
  for (const link of document.querySelectorAll("nav [data-tool]")) {
    link.ariaCurrent = link.dataset.tool === tool ? "page" : null;
    byId(link.dataset.tool).hidden = link.dataset.tool !== tool;
    if (link.dataset.tool === tool) link.hash = hashOf({ ...state, tool }); // so a tool is found as it was left
  }
  // What someone is still typing must survive a step to another reading or picture.
  const changed = Object.entries(state).filter(([name, value]) => tool !== before.tool || value !== before[name]);
  fillIn(byId(tool), Object.fromEntries(changed));
  document.title = state.text ? `${state.text.slice(0, 60)} · lambent` : "lambent";
}

function fillIn(form, values) {
  for (const field of form.elements) {
    if (field.name in values) field.value = values[field.name];
  }
  showOwnLogic();
}

function showOwnLogic() {
  const { logic, postulates } = byId("sequent").elements;
  byId("own-logic").hidden = postulates.disabled = logic.value !== OWN_LOGIC;
}

function setUp(about) {
  const option = ([value, text]) => new Option(text ?? value, value);
  const list = (form, name, pairs) => byId(form).elements[name].append(...pairs.map(option));
  list("sentence", "lang", Object.entries(about.languages));
  list("sequent", "logic", [...about.logics.map((name) => [name]), [OWN_LOGIC, "Your own…"]]);
  list("search", "bank", about.banks.map((name) => [name]));
  list("search", "by", [["", "nothing"], ...about.fields.map((name) => [name])]);
  byId("sequent").elements.logic.onchange = showOwnLogic;
  for (const tool of Object.keys(TOOLS)) {
    const form = byId(tool);
    form.onsubmit = (event) => {
      event.preventDefault();
      go({ tool, ...fieldsOf(form), kind: latest.kind, fold: latest.fold });
    };
    form.querySelector(".examples").append("Try", ...about.examples[tool].map(({ title, ...fields }) => {
      const onclick = () => {
        fillIn(form, fields);
        form.requestSubmit();
      };
      return element("button", { type: "button", className: "link", onclick }, title ?? fields.text);
    }));
  }
  if (!about.banks.length) {
    for (const part of byId("search").children) part.hidden = part.id !== "no-bank";
  }
  byId("grammar").elements.grammar.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) byId("grammar").requestSubmit();
  };
}

try {
  setUp(await ask("about"));
  addEventListener("hashchange", show);
  if (!location.hash) setTimeout(() => byId("sentence").elements.text.focus());
  await show();
} catch (error) {
  showError(error);
}
