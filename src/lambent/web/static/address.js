// All that the page shows follows from the part of its URL after "#", so any view can be shared or gone back to.

const PIN = /^pin(\d+):(.*)$/s; // "pin3:Ada reads a book.=N": a type for the token with that number, in that sentence
const squeezed = (text = "") => text.replace(/\s+/g, " ").trim();

export const pinKey = (number, sentence) => `pin${number}:${squeezed(sentence)}`;

// A pin that names no sentence is on the whole text.
export function current() {
  const given = new URLSearchParams(location.hash.slice(1));
  const spelt = (key) => /^pin\d+$/.test(key) ? pinKey(key.slice("pin".length), given.get("text") ?? "") : key;
  return Object.fromEntries([...given].map(([key, value]) => [spelt(key), value]));
}

export function hashOf(state) {
  return `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value !== undefined))}`;
}

// Go to a new state. A `small` step, such as to another reading, leaves no entry in the history.
export function go(state, small = false) {
  const hash = hashOf(state);
  history[small || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  dispatchEvent(new Event("hashchange"));
}

export const change = (changes, small) => go({ ...current(), ...changes }, small);

function pinsIn(state) {
  const keys = Object.keys(state).map((key) => key.match(PIN)).filter(Boolean);
  return keys.map(([key, number, sentence]) => ({ key, number, sentence, type: state[key] }));
}

// The types that are pinned in a sentence, by the numbers of their tokens.
export function pinsOf(state, text) {
  const own = pinsIn(state).filter(({ sentence }) => sentence === squeezed(text));
  return Object.fromEntries(own.map(({ number, type }) => [number, type]));
}

// The part of a state that pins the sentences which a new text still has.
export function pinsKept(state, text) {
  const kept = pinsIn(state).filter(({ sentence }) => squeezed(text).includes(sentence));
  return Object.fromEntries(kept.map(({ key, type }) => [key, type]));
}

// The change that takes these keys out of a state.
export const without = (keys) => Object.fromEntries(keys.map((key) => [key, undefined]));
