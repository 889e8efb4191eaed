// A fault is shown in view, with its line marked, and with a button for its cure where the page knows one.

import { change, current, pinsKept, without } from "./address.js";
import { byId, tell } from "./dom.js";
import { numberLines } from "./editor.js";
import { editorOf, isEdited } from "./forms.js";

const LFG_SECTION = /\b(CONFIG|RULES|LEXICON|TEMPLATES)\s*\(\s*\d\.\d+\s*\)/i;

export function showFault(error, form) {
  const [advice, label, cure] = cureFor(current(), error);
  byId("error").hidden = false;
  byId("cause").textContent = error.message;
  tell(byId("advice"), advice);
  tell(byId("cure"), label).onclick = () => change(cure);
  if (form && editorOf(form) && !isEdited(form)) numberLines(editorOf(form), error.line);
  byId("error").scrollIntoView({ block: "nearest" });
}

// Advice, the label of its button, and the change of state that the button makes.
function cureFor(state, error) {
  const unpinned = without(Object.keys(pinsKept(state, state.text)));
  if (state.grammar && LFG_SECTION.test(state.grammar) && state.formalism !== "lfg") {
    return ["This looks like an LFG grammar.", "Switch to LFG", { ...unpinned, formalism: "lfg" }];
  }
  if (state.grammar && !LFG_SECTION.test(state.grammar) && state.formalism === "lfg") {
    return ["This has none of the sections of an LFG grammar.", "Switch to Categorial", { formalism: "categorial" }];
  }
  return Object.keys(unpinned).length && !error.line ? ["Some types are pinned.", "Remove all pins", unpinned] : [];
}
