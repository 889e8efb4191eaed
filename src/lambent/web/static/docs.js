// The OpenAPI description as a page on which each operation can be tried. The usual viewers load from other hosts.

import { element, tell } from "./dom.js";
import { send } from "./server.js";

const description = await (await fetch("openapi.json")).json();
const resolved = (schema) => schema.$ref ? description.components.schemas[schema.$ref.split("/").pop()] : schema;

// Text in which `backticks` mark code.
const prose = (text = "") => text.split("`").map((part, at) => at % 2 ? element("code", {}, part) : part);

function typeOf(schema) {
  const { anyOf, enum: values, items, properties, type } = resolved(schema);
  if (anyOf) return anyOf.map(typeOf).join(" | ");
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (items) return `[${typeOf(items)}, …]`;
  return properties ? `{${Object.keys(properties).join(", ")}}` : type ?? "any";
}

// A table of an object's fields, and then one for each list of objects among them.
function tables(heading, schema) {
  const { properties, required = [], items, description: note } = resolved(schema);
  if (items?.$ref) return tables(`${heading}: each item`, items);
  if (!properties) return [element("p", {}, `${heading}: `, element("code", {}, typeOf(schema)))];
  const rows = Object.entries(properties).map(([name, field]) => element("tr", {},
    element("td", {}, element("code", {}, name)),
    element("td", { className: "type" }, typeOf(field)),
    element("td", {}, required.includes(name) ? "" : JSON.stringify(field.default ?? null)),
    element("td", {}, ...prose(field.description))));
  const titles = [heading, "Type", "Default", "Meaning"].map((title) => element("th", {}, title));
  const lists = Object.entries(properties).filter(([, field]) => field.items?.$ref);
  return [
    element("table", {}, element("tr", {}, ...titles), ...rows),
    note ? element("p", { className: "quiet" }, ...prose(note)) : "",
    ...lists.flatMap(([name, field]) => tables(name, field)),
  ];
}

function indented(text) {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

function trial(path, schema) {
  const body = schema && element("textarea", { rows: 4, value: JSON.stringify(resolved(schema).examples[0]) });
  const answer = element("pre", { ariaLive: "polite", tabIndex: 0, hidden: true });
  async function onsubmit(event) {
    event.preventDefault();
    tell(answer, "Working…").className = "";
    try {
      const response = await send(`.${path}`, body?.value);
      tell(answer, `${response.status} ${response.statusText}\n${indented(await response.text())}`);
      answer.classList.toggle("error", !response.ok);
    } catch (error) {
      tell(answer, error.message).className = "error";
    }
  }
  const field = body ? element("label", {}, "Request", body) : "";
  return element("form", { onsubmit }, field, element("button", {}, "Send"), answer);
}

function section(path, method, operation) {
  const request = operation.requestBody?.content["application/json"].schema;
  return element("section", { id: path, className: "card operation" },
    element("h2", {}, element("code", {}, `${method.toUpperCase()} ${path}`)),
    element("p", {}, ...prose(operation.description)),
    ...request ? tables("Request", request) : [],
    ...tables("Answer", operation.responses[200].content["application/json"].schema),
    trial(path, request));
}

document.querySelector("main").append(
  element("p", {}, ...prose(description.info.description)),
  ...Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => section(path, method, operation))));
