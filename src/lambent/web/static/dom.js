// Building elements. Children are nodes or plain text, so nothing that a user typed is ever read as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Give an element a text, and hide it if there is none.
export const tell = (target, text) => Object.assign(target, { hidden: !text, textContent: text ?? "" });

// Fill a description list from rows of a name, a value and perhaps a note on the name.
export function describe(list, rows) {
  list.replaceChildren(...rows.flatMap(([name, value, note]) =>
    [element("dt", {}, name), element("dd", {}, value, note ? element("small", {}, note) : "")]));
}

// Give an element a bar in its background, filled to `share`, from 0 to 1.
export function withShare(made, share) {
  made.style.setProperty("--share", `${100 * share}%`);
  return made;
}

// A disabled button would lose the focus, so one that has nothing to do at the moment only says so.
function offer(button, action) {
  button.ariaDisabled = String(!action);
  button.onclick = action || null;
}

// The buttons ‹ and ›, around a label. `turn` is given -1 or 1.
export function showPager(pager, label, hasEarlier, hasLater, turn) {
  if (!pager.children.length) {
    const button = (sign, way) => element("button", { className: way.toLowerCase(), ariaLabel: `${way} ${pager.dataset.unit}` }, sign);
    pager.append(button("‹", "Previous"), element("span", { ariaLive: "polite" }), button("›", "Next"));
  }
  const [earlier, position, later] = pager.children;
  position.textContent = label;
  offer(earlier, hasEarlier && (() => turn(-1)));
  offer(later, hasLater && (() => turn(1)));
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
