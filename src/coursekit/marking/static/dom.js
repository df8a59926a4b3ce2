// Small helpers for building the page.

export const byId = (id) => document.getElementById(id);

/** A new element. Children that are strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A paragraph of plain text, in which `backticks` mark code. */
export function paragraph(className, text) {
  const parts = text.split(/`([^`]+)`/);
  const children = parts.map((part, number) => (number % 2 ? element("code", {}, part) : part));
  return element("p", { className }, ...children);
}

/** Fill an element with text, or hide it if there is none. */
export function say(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

/** Show one of the page's views, and hide the others. */
export function showView(id) {
  for (const view of document.querySelectorAll("main")) {
    view.hidden = view.id !== id;
  }
  byId("progress").hidden = id !== "desk" && id !== "finished";
}

/** A count, with its thousands set apart. */
export const count = (number) => number.toLocaleString("en");

/** The address within this page of a question, or of one answer to it. */
export function addressOf({ assignment, notebook, cell }, answer) {
  const parts = new URLSearchParams({ assignment, notebook, cell });
  if (answer) parts.set("answer", answer);
  return `#${parts}`;
}
