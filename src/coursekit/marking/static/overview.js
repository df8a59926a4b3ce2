// The first view: each assignment's questions, and how many answers to each await a mark.

import { addressOf, byId, count, element, paragraph, showView } from "./dom.js";
import { ask } from "./server.js";

const ASSIGNMENTS = JSON.parse(document.body.dataset.assignments);

/** Show the assignments one by one, as the server reads them. */
export async function showOverview() {
  const cards = ASSIGNMENTS.map((name) =>
    element("section", { className: "card soft" }, `Reading ${name}…`),
  );
  byId("overview").replaceChildren(...cards);
  byId("title").textContent = "";
  byId("assignment").textContent = document.body.dataset.course;
  showView("overview");
  for (const [number, name] of ASSIGNMENTS.entries()) {
    if (byId("overview").hidden || !cards[number].isConnected) return;
    const card = await ask("assignment", { assignment: name }).then(assignmentCard, (error) =>
      element("section", { className: "card" }, `${name} cannot be shown. ${error.message}`),
    );
    cards[number].replaceWith(card);
    if (document.activeElement === document.body) card.querySelector("a.first")?.focus();
  }
}

/** The address of the first question with an answer that awaits a mark, or "" if none has one. */
export async function firstAwaiting() {
  for (const name of ASSIGNMENTS) {
    const { questions } = await ask("assignment", { assignment: name });
    const found = questions.find((question) => question.awaiting > 0);
    if (found) return addressOf(found);
  }
  return "";
}

function assignmentCard({ name, title, questions, notes }) {
  return element(
    "section",
    { className: "card" },
    element("h2", {}, title, " ", element("span", { className: "soft small" }, name)),
    element("ol", { className: "plain" }, ...questions.map(questionRow)),
    ...notes.map((note) => paragraph("soft small", note)),
  );
}

function questionRow(question) {
  const { title, total, awaiting } = question;
  const done = element("i", { className: "full" });
  done.style.width = `${(100 * (total - awaiting)) / total}%`;
  const standing = awaiting
    ? element("span", { className: "to-do" }, `${count(awaiting)} of ${count(total)} to mark`)
    : element("span", { className: "soft" }, `✓ ${count(total)} marked`);
  return element(
    "li",
    {},
    element("a", { href: addressOf(question), className: awaiting ? "first" : "" }, title),
    element("span", { className: "bar" }, done),
    standing,
  );
}
