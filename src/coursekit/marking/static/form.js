// What the marker enters for one answer: the rubric rows met, the mark and the comment.

import { drawComments, trimmed } from "./comments.js";
import { byId, element, say } from "./dom.js";

let rubric = [];
let outOf = 0;
let earned = null; // the points on each row, or null while the rubric is not in use
let extra = 0; // extra credit that awaits a decision
let keepExtra = null; // that decision, once it is made

const rounded = (points) => Math.round(points * 1e6) / 1e6;

export const hasRubric = () => rubric.length > 0;

/** Lay the form out for a question. */
export function prepareForm(question) {
  rubric = question.rubric;
  outOf = question.out_of;
  byId("rubric").replaceChildren(...rubric.map(rubricRow));
  byId("rubric-part").hidden = !hasRubric();
  byId("comment").disabled = !question.takes_comment;
  byId("comment").placeholder = question.takes_comment ? "" : "This cell takes no comment.";
  byId("out-of").textContent = `/ ${outOf}`;
  say("lead", question.lead && `${question.lead}…`);
  say("rubric-note", question.note);
}

/** Put an entry into the form, for an answer with this much extra credit to decide on. */
export function fillForm(entry, earlierExtra) {
  extra = earlierExtra;
  keepExtra = extra ? (entry.keep_extra ?? null) : null;
  drawExtra();
  earned = entry.earned?.length === rubric.length ? [...entry.earned] : null;
  byId("score").value = entry.score ?? "";
  byId("comment").value = entry.comment;
  drawRubric();
  drawComments();
}

/** The entry in the form. Its score is null if none is given, and the text itself if no number. */
export function readForm() {
  const typed = byId("score").value.trim().replace(",", ".");
  const isNumber = /^-?(\d+\.?\d*|\.\d+)$/.test(typed);
  const score = isNumber ? Number(typed) : typed || null;
  return { score, earned, comment: trimmed(byId("comment").value), keep_extra: keepExtra };
}

/** Why the entry cannot be saved, or "" if it can. */
export function faultIn({ score }) {
  if (score === null) {
    return hasRubric() ? "Tick the rows that are met, or press 0 if none is." : "Type a mark.";
  }
  const fits = typeof score === "number" && score >= 0 && score <= outOf;
  if (!fits) return `The mark must be a number from 0 to ${outOf}.`;
  return extra && keepExtra === null ? "Press K to keep the extra credit, or D to drop it." : "";
}

export function decideExtra(keep) {
  if (!extra) return;
  keepExtra = keep;
  drawExtra();
  byId("tools").dispatchEvent(new Event("input", { bubbles: true }));
}

/** Give a row its full points. Each further tick takes one point off, down to none. */
export function tick(number) {
  if (number >= rubric.length) return;
  const now = earned?.[number] ?? 0;
  giveRow(number, now === 0 ? rubric[number].points : Math.max(rounded(now - 1), 0));
}

export function tickHalf(number) {
  if (number >= rubric.length) return;
  const half = rubric[number].points / 2;
  giveRow(number, earned?.[number] === half ? 0 : half);
}

/** Full marks. Rows that deduct points are left out. */
export function tickAll() {
  if (hasRubric()) give(rubric.map((row) => Math.max(row.points, 0)));
  else give(null, outOf);
}

export function tickNone() {
  give(rubric.map(() => 0));
}

function giveRow(number, points) {
  const rows = earned ? [...earned] : rubric.map(() => 0);
  rows[number] = points;
  give(rows);
  byId("rubric").children[number].scrollIntoView({ block: "nearest" });
}

function give(rows, score = rows.reduce((sum, points) => sum + points, 0)) {
  earned = rows;
  byId("score").value = Math.max(rounded(score), 0);
  drawRubric();
  byId("tools").dispatchEvent(new Event("input", { bubbles: true }));
}

function rubricRow(row, number) {
  const whole = element(
    "button",
    { type: "button", className: "row", role: "checkbox", onclick: () => tick(number) },
    element("kbd", {}, number < 9 ? String(number + 1) : "·"),
    element("span", { className: "text", innerHTML: row.html }), // cleaned by the server
    element("span", { className: "earned" }),
  );
  const half = element("button", { type: "button", className: "half", tabIndex: -1 }, "½");
  half.title = "Half of this row";
  half.onclick = () => tickHalf(number);
  return element("li", {}, whole, half);
}

function drawExtra() {
  byId("extra").hidden = !extra;
  byId("extra-text").textContent = `Extra credit of ${extra} counts only if you keep it.`;
  byId("keep-extra").ariaPressed = String(keepExtra === true);
  byId("drop-extra").ariaPressed = String(keepExtra === false);
}

function drawRubric() {
  for (const [number, item] of [...byId("rubric").children].entries()) {
    const { points } = rubric[number];
    const given = earned?.[number] ?? 0;
    let [style, checked, text] = ["partly", "mixed", `${given}/${points}`];
    if (given === 0) [style, checked, text] = ["", "false", text];
    else if (given === points) [style, checked, text] = ["met", "true", `✓ ${text}`];
    item.className = style;
    item.querySelector(".row").ariaChecked = checked;
    item.querySelector(".earned").textContent = text;
  }
}

// A typed mark takes the place of the ticks, or the student would see rows that do not add up.
byId("score").addEventListener("input", () => {
  earned = null;
  drawRubric();
});
