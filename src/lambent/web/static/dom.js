// Building elements. Children are nodes or plain text, so nothing that a user typed is ever read as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Give an element a bar in its background, filled to `share`, from 0 to 1.
export function withShare(made, share) {
  made.style.setProperty("--share", `${100 * share}%`);
  return made;
}

// A disabled button would lose the focus, so one that has nothing to do at the moment only says so.
export function offer(button, action) {
  button.ariaDisabled = String(!action);
  button.onclick = action || null;
}

let fading;

// Show a message: for some seconds, or until the next one if it says that work is under way.
export function say(message) {
  byId("message").textContent = message;
  clearTimeout(fading);
  if (message && !message.endsWith("…")) fading = setTimeout(() => say(""), 8000);
}

export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    say(`Copied ${what}.`);
  } catch {
    const area = byId("copier").querySelector("textarea");
    area.value = text;
    byId("copier").showModal();
    area.select();
  }
}

export function download(text, type, name) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
