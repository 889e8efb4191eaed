// The dialog in which a word is given another type.

import { change, pinKey } from "./address.js";
import { byId, element, say, tell, withShare } from "./dom.js";
import { ask } from "./server.js";

// `readingKey` is the key of the sentence's reading, which a pin resets.
export async function choose(word, number, { sentence, pins, readingKey }) {
  const address = location.hash;
  say("Working…");
  const alternatives = await ask("types", { ...sentence, word: number }).catch((error) => say(error.message));
  if (!alternatives || address !== location.hash) return;
  say("");
  const pin = (type) => change({ [pinKey(number, sentence.text)]: type, [readingKey]: undefined });
  byId("chooser-title").textContent = `Pin a type for “${word.form}”`;
  byId("alternatives").replaceChildren(...alternatives.map((other) => element("li", {}, buttonFor(other, word, pin))));
  const own = byId("own-type").elements.type;
  own.value = word.type ?? "";
  tell(byId("type-error"), "");
  own.form.onsubmit = (event) => {
    event.preventDefault();
    const type = own.value;
    ask("parse", { ...sentence, pins: { [number]: type } }).then(() => pin(type), (error) => {
      tell(byId("type-error"), `“${word.form}” cannot be pinned to ${type}\n${error.message}`);
      byId("type-error").scrollIntoView({ block: "nearest" });
    });
  };
  Object.assign(byId("unpin"), { hidden: !(number in pins), onclick: () => pin(undefined) });
  byId("chooser").showModal();
}

function buttonFor({ type, shown, probability }, word, pin) {
  const percentage = probability < 0.001 ? "<0.1%" : `${(100 * probability).toFixed(1)}%`;
  const properties = { ariaCurrent: type === word.type ? "true" : null, onclick: () => pin(type) };
  const parts = [element("span", { className: "type" }, shown), " ", element("span", {}, percentage)];
  return withShare(element("button", properties, ...parts), probability);
}
