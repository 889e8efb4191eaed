// A text area for a grammar or a logic, with line numbers and a mark on a faulty line.

import { element } from "./dom.js";

const gutterOf = (area) => area.previousElementSibling;

export function setUpEditor(area) {
  const frame = element("span", { className: "editor" }, element("span", { className: "gutter", ariaHidden: "true" }));
  area.replaceWith(frame);
  frame.append(area);
  area.onscroll = () => gutterOf(area).scrollTo(0, area.scrollTop);
  area.oninput = () => numberLines(area);
}

// Number the lines, and bring the `faulty` one into view, if there is one.
export function numberLines(area, faulty) {
  const numbers = area.value.split("\n").map((_, index) => `${index + 1}\n`);
  const marked = numbers[faulty - 1] ? [element("mark", {}, numbers[faulty - 1])] : [];
  const before = marked.length ? faulty - 1 : 0;
  gutterOf(area).replaceChildren(numbers.slice(0, before).join(""), ...marked, numbers.slice(before + marked.length).join(""));
  area.ariaInvalid = marked.length ? "true" : null;
  area.style.setProperty("--before", before);
  if (marked.length) area.scrollTop = before * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
  area.onscroll();
}
