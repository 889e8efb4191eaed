// All that the page shows follows from the part of its URL after "#", so any view can be shared or gone back to.

export const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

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

// Pins are kept as "pin3=np": a type for the token with that number.
export function pinsOf(state) {
  const pinned = Object.entries(state).filter(([key]) => /^pin\d+$/.test(key));
  return Object.fromEntries(pinned.map(([key, type]) => [key.slice("pin".length), type]));
}
