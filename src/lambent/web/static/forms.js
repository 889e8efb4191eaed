// The tools' forms. What is typed in them outlasts a reload, another page and an example.

import { byId } from "./dom.js";
import { numberLines } from "./editor.js";
import { OWN_LOGIC } from "./parsing.js";

const MAX_REPLACED = 10;

// For each tool: the `fields` as typed, the `state` that was last shown, and the user's texts that others `replaced`.
const drafts = JSON.parse(withStorage((storage) => storage.getItem("drafts")) ?? "{}");
const draftOf = (form) => drafts[form.id] ??= { fields: {}, state: {}, replaced: [] };
const examples = new Set();

// A browser may forbid storage, or have no room. Drafts then last as long as the page.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export const editorOf = (form) => form.querySelector("textarea.source");
export const lastState = (form) => draftOf(form).state;
export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

// Whether a form says something else than the state that was last shown.
export function isEdited(form) {
  const { state } = draftOf(form);
  return Object.entries(fieldsOf(form)).some(([name, value]) => name in state && value !== state[name]);
}

// `offered` are the form's examples, which need no keeping.
export function restore(form, offered) {
  for (const value of [...offered.flatMap(Object.values), editorOf(form)?.defaultValue, ""]) examples.add(value);
  form.querySelector(".bring-back")?.addEventListener("click", () => {
    fillIn(form, draftOf(form).replaced.pop(), "unshift");
    editorOf(form).focus();
  });
  form.addEventListener("input", () => keep(form));
  assign(form, draftOf(form).fields);
}

// What someone is still typing survives a step to another reading, picture or tool, since that changes no field.
export function follow(form, state) {
  if (!("text" in state)) return;
  const draft = draftOf(form);
  const isNew = [...form.elements].some(({ name }) => name && state[name] !== draft.state[name]);
  draft.state = state;
  fillIn(form, isNew ? state : {});
}

// A text that is replaced joins the others at one `end`, so that bringing them back goes round all of them.
export function fillIn(form, values, end = "push") {
  const [draft, editor] = [draftOf(form), editorOf(form)];
  if (editor && editor.name in values && values[editor.name] !== editor.value && !examples.has(editor.value)) {
    draft.replaced = draft.replaced.filter((old) => old[editor.name] !== editor.value).slice(1 - MAX_REPLACED);
    draft.replaced[end](typedIn(form));
  }
  assign(form, values);
}

const typedIn = (form) => Object.fromEntries([...form.elements].filter(({ name }) => name).map(({ name, value }) => [name, value]));

function assign(form, values) {
  for (const field of form.elements) {
    if (field.name in values) field.value = values[field.name];
  }
  if (editorOf(form)) numberLines(editorOf(form));
  form.dispatchEvent(new Event("input"));
}

function keep(form) {
  const [draft, editor] = [draftOf(form), editorOf(form)];
  draft.fields = typedIn(form);
  if (editor) {
    draft.replaced = draft.replaced.filter((old) => old[editor.name] !== editor.value);
    form.querySelector(".bring-back").hidden = !draft.replaced.length;
  }
  const { logic, postulates } = form.elements;
  if (logic) byId("own-logic").hidden = postulates.disabled = logic.value !== OWN_LOGIC;
  withStorage((storage) => storage.setItem("drafts", JSON.stringify(drafts)));
}
