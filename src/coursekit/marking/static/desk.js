// One question across the class: showing an answer, saving its mark, and moving on.

import { forgetComments, learnComments } from "./comments.js";
import { addressOf, byId, count, paragraph, say, showView } from "./dom.js";
import { draftOf, dropDraft, keepDraft, listDrafts } from "./drafts.js";
import { faultIn, fillForm, prepareForm, readForm } from "./form.js";
import { ask } from "./server.js";

const SLOW_MS = 400;
const GLANCE_MS = 700; // longer than a double click

let question = null;
let answer = null;
let seen = ""; // names the state of the answer and its mark on which the form's entry is based
let trail = []; // the answers that this marker came through, for going back
let rival = null; // the answer as another marker left it, while that conflict is in view
let busy = false;
let unreadUntil = 0; // until then, a save was meant for the answer before this one
let showNames = false;

/** Whether a request is under way. Keys would then land on an answer that nobody has read. */
export const isBusy = () => busy;

/** Open a question at one answer, or at the first that awaits a mark. */
export function openQuestion({ answer: id, ...place }) {
  return attempt("", "", async () => {
    showView("");
    [answer, trail] = [null, []];
    question = await ask("question", place);
    byId("assignment").textContent = question.assignment;
    byId("title").textContent = question.title;
    // The server has cleaned all the HTML that it sends.
    byId("model").innerHTML = question.model;
    byId("asked").innerHTML = question.asked;
    byId("model-card").hidden = !question.model;
    byId("receipt").textContent = "";
    forgetComments();
    prepareForm(question);
    show(await request("answer", { answer: id ?? "", move: id ? "stay" : "first" }));
  });
}

/** Go to the "next" answer, or to the next one "awaiting" a mark, without saving. */
export function move(how) {
  return attempt("", "", async () => advance(await request("answer", { move: how })));
}

/** Go back the way that the marker came, and then on through the earlier answers. */
export function back() {
  return attempt("", "", async () => {
    const target = trail.length ? { answer: trail.at(-1), move: "stay" } : { move: "previous" };
    show(await request("answer", target));
    trail.pop();
  });
}

/** Save the form, and go on only once the gradebook has it. */
export function save() {
  if (busy) return;
  if (!isChanged() && !answer.awaiting) return move("next");
  const entry = readForm();
  let fault = faultIn(entry);
  if (performance.now() < unreadUntil) {
    markUnread(); // so that no press in a long run of them gets through
    fault ||= `Answer ${count(answer.number)} is still to be read. Then press Enter.`;
  }
  say("refusal", fault);
  if (fault) return;
  const advice = "Your mark is kept in this page: press Enter to try again.";
  return attempt("NOT SAVED.", advice, async () => {
    const marker = byId("marker").value;
    const reply = await request("save", { ...entry, seen, marker, edition: question.edition });
    if (reply.conflict) return showConflict(reply);
    dropDraft(answer.id);
    byId("receipt").textContent = `✓ Saved ${entry.score} for answer ${count(answer.number)}.`;
    advance(reply);
  });
}

export function keepTheirs() {
  byId("conflict").close();
  dropDraft(answer.id);
  byId("receipt").textContent = `Answer ${count(answer.number)} keeps the other mark.`;
  return move("awaiting");
}

export function replaceTheirs() {
  byId("conflict").close();
  const isSameExtra = answer.earlier_extra === rival.earlier_extra;
  [answer, seen] = [rival, rival.state];
  if (rival.earlier_extra && !isSameExtra) {
    fillForm({ ...readForm(), keep_extra: null }, rival.earlier_extra);
  }
  noteChange();
  return save();
}

export function discardChanges() {
  dropDraft(answer.id);
  return move("stay");
}

/** Let other markers have the answer in view. If this is lost, the claim runs out by itself. */
export function leave() {
  if (question) request("leave", {}).catch(() => {});
}

export function toggleNames() {
  showNames = !showNames;
  byId("names").ariaPressed = String(showNames);
  drawName();
}

/** Keep whatever the form now holds, until it is saved. */
export function noteChange() {
  unreadUntil = 0; // the marker is at work on this answer
  say("refusal", "");
  if (isChanged()) {
    const label = `${question.assignment}, answer ${count(answer.number)}`;
    const address = addressOf(question, answer.id);
    keepDraft(answer.id, { entry: readForm(), seen, edition: question.edition, label, address });
  } else {
    dropDraft(answer.id);
  }
  drawSaveButton();
}

function request(action, values) {
  const { assignment, notebook, cell } = question;
  return ask(action, { assignment, notebook, cell, answer: answer?.id ?? "", ...values });
}

/** Do one thing at a time, and say loudly if it fails. */
async function attempt(before, after, work) {
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  const slow = setTimeout(() => (byId("save-label").textContent = "Waiting…"), SLOW_MS);
  byId("comment").readOnly = byId("score").readOnly = true;
  try {
    say("trouble", "");
    await work();
  } catch (error) {
    say("trouble", `${before} ${error.message} ${after}`.trim());
  } finally {
    clearTimeout(slow);
    busy = false;
    document.body.ariaBusy = "false";
    byId("comment").readOnly = byId("score").readOnly = false;
    if (answer) drawSaveButton();
  }
}

function markUnread() {
  unreadUntil = performance.now() + GLANCE_MS;
}

function advance(reply) {
  if (reply.answer?.id !== answer.id) trail.push(answer.id);
  show(reply);
}

function show(reply) {
  const { total, awaiting } = reply;
  byId("progress-bar").style.width = `${total ? (100 * (total - awaiting)) / total : 0}%`;
  byId("progress-text").textContent = `${count(awaiting)} of ${count(total)} to mark`;
  learnComments(reply.comments);
  listDrafts(reply.answer?.id);
  if (!reply.answer) return showFinished(reply);

  answer = reply.answer;
  markUnread();
  history.replaceState(null, "", addressOf(question, answer.id));
  const draft = draftOf(answer.id);
  seen = draft?.seen ?? answer.state;
  if (draft && draft.edition !== question.edition) draft.entry.earned = null; // other rows now
  if (draft && seen !== answer.state) draft.entry.keep_extra = null; // decided on other facts
  fillForm(draft?.entry ?? answer.entry, answer.earlier_extra);
  const notes = draft ? [...answer.notes, "The form holds your unsaved changes."] : answer.notes;
  byId("notes").replaceChildren(...notes.map((note) => paragraph("note waiting", note)));
  byId("answer").innerHTML = answer.html;
  const texts = [...byId("answer").querySelectorAll(".written")].map((cell) => cell.textContent);
  const words = texts.join(" ").match(/\S+/g)?.length;
  say("words", words > 1 ? `${count(words)} words` : "");
  byId("standing").textContent = answer.standing;
  byId("standing").classList.toggle("waiting", answer.awaiting);
  byId("feedback").href = answer.feedback;
  say("refusal", "");
  drawName();
  showView("desk");
  byId("reading").scrollTop = 0;
  byId("reading").focus({ preventScroll: true }); // so that Space and the arrows scroll the answer
  window.scrollTo(0, 0);
}

function showFinished({ total, awaiting, left_out: leftOut }) {
  let title = "This question is marked";
  let text = `Answers marked: ${count(total)}.`;
  if (awaiting) {
    title = "The rest are with other markers";
    text = `Open in another marker's page, or in another tab of yours: ${count(awaiting)}.`;
  } else if (total === 0) {
    [title, text] = ["There is nothing to mark here", ""];
  }
  if (leftOut) text += ` Left out, since they are excused or not graded now: ${count(leftOut)}.`;
  byId("finished-title").textContent = title;
  byId("finished-text").textContent = text;
  byId("look-back").hidden = trail.length === 0;
  showView("finished");
}

function showConflict(reply) {
  if (reply.conflict === "answer") {
    // The entry stays in the form, now as one for the new answer, which the marker is to read.
    // If someone has marked that already, the next save is to meet a conflict of marks.
    const entry = readForm();
    dropDraft(answer.id);
    show(reply);
    if (!answer.awaiting) seen = answer.state.split("-")[0];
    fillForm({ ...entry, keep_extra: null }, answer.earlier_extra);
    noteChange();
    markUnread();
    say("trouble", "NOT SAVED. This answer has changed. Read it again, then press Enter.");
    return;
  }
  rival = reply.answer;
  const mine = readForm();
  byId("their-label").textContent = rival.standing;
  byId("their-score").textContent = `${rival.entry.score ?? "–"} / ${question.out_of}`;
  byId("their-comment").textContent = [rival.entry.comment, ...rival.notes].join("\n");
  byId("your-score").textContent = `${mine.score} / ${question.out_of}`;
  byId("your-comment").textContent = mine.comment;
  byId("conflict").showModal();
  byId("conflict").focus(); // no button has the focus, so that a habitual Enter chooses nothing
}

function isChanged() {
  const [now, stored] = [readForm(), answer.entry];
  if (now.keep_extra !== null) return true;
  return ["score", "earned", "comment"].some((part) => String(now[part]) !== String(stored[part]));
}

function drawName() {
  byId("who").textContent = showNames ? answer.name : `Answer ${count(answer.number)}`;
}

function drawSaveButton() {
  let label = "Save";
  if (!isChanged() && !answer.awaiting) label = "Next";
  else if (!isChanged() && answer.entry.score !== null) label = "Accept";
  byId("save-label").textContent = label;
}
