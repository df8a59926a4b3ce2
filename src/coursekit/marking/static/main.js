// The marking page: which view an address shows, and what each key and button does.

import { COMMENT_KEYS, canCompleteComment, completeComment, useCommentKey } from "./comments.js";
import * as desk from "./desk.js";
import { byId, say } from "./dom.js";
import { listDrafts } from "./drafts.js";
import { decideExtra, hasRubric, tick, tickAll, tickHalf, tickNone } from "./form.js";
import { firstAwaiting, showOverview } from "./overview.js";

const DESK_KEYS = {
  enter: desk.save,
  arrowleft: desk.back,
  arrowright: () => desk.move("next"),
  s: () => desk.move("awaiting"),
  z: desk.discardChanges,
  n: desk.toggleNames,
  a: tickAll,
  k: () => decideExtra(true),
  d: () => decideExtra(false),
  f: () => byId("feedback").click(),
  m: () => enterField("score").select(),
  c: () => enterField("comment"),
};
const FINISHED_KEYS = { enter: goOn, arrowleft: desk.back };
// Neither key is pressed from habit, so one that was meant for the next answer chooses nothing.
const CONFLICT_KEYS = { k: desk.keepTheirs, x: desk.replaceTheirs };
const BUTTONS = {
  save: desk.save,
  back: desk.back,
  forward: () => desk.move("next"),
  names: desk.toggleNames,
  all: tickAll,
  none: tickNone,
  "keep-extra": DESK_KEYS.k,
  "drop-extra": DESK_KEYS.d,
  onward: goOn,
  "look-back": desk.back,
  "keep-theirs": desk.keepTheirs,
  "save-mine": desk.replaceTheirs,
  "look-again": () => byId("conflict").close(),
  "show-keys": () => byId("keys").showModal(),
};

function route() {
  const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (place.cell) return desk.openQuestion(place);
  say("trouble", "");
  listDrafts();
  return showOverview();
}

/** Go to the next question that needs a person, or to the overview if there is none. */
async function goOn() {
  const address = await firstAwaiting().catch(() => "");
  location.hash = location.hash.startsWith(`${address}&`) ? "" : address;
}

function enterField(id) {
  byId(id).focus();
  return byId(id);
}

function startMark(text) {
  enterField("score").value = text;
  desk.noteChange();
}

/** What a key does, or undefined if it is left to the browser. */
function actionFor(event) {
  const key = event.key.toLowerCase();
  if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "enter")) return undefined;
  if (event.isComposing || byId("keys").open) return undefined;
  if (byId("conflict").open) return CONFLICT_KEYS[key];
  if (event.target.matches("input, textarea")) return actionInField(event, key);
  if (key === "?") return BUTTONS["show-keys"];
  // Enter works a link or button that was reached with Tab, but in the rubric it always saves.
  if (key === "enter" && event.target.matches("a, summary, button:not(.row)")) return undefined;
  if (!byId("finished").hidden) return FINISHED_KEYS[key];
  if (byId("desk").hidden) return undefined;
  if (COMMENT_KEYS.includes(key)) return () => useCommentKey(key);
  return actionForDigit(event) ?? DESK_KEYS[key];
}

function actionInField(event, key) {
  const leave = () => {
    event.target.blur();
    byId("reading").focus({ preventScroll: true });
  };
  if (key === "escape" || (key === "enter" && event.target.id === "marker")) return leave;
  if (key === "enter" && !event.shiftKey) return desk.save;
  if (key === "tab" && !event.shiftKey && canCompleteComment()) return completeComment;
  // A mark holds no letters, so none is typed there, and the harmless ones keep their meaning.
  if (event.target.id !== "score" || !/^\p{L}$/u.test(key)) return undefined;
  if (COMMENT_KEYS.includes(key)) return () => useCommentKey(key);
  return "cmkd".includes(key) ? DESK_KEYS[key] : () => {};
}

function actionForDigit(event) {
  // By its place on the keyboard, since what a digit key types depends on Shift and the layout.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1] ?? /^\d$/.exec(event.key)?.[0];
  // Or ".5" would be saved as 5.
  if (!hasRubric() && [".", ","].includes(event.key)) return () => startMark("0.");
  if (digit === undefined) return undefined;
  if (!hasRubric()) return () => startMark(digit);
  if (digit === "0") return tickNone;
  const isHalf = event.shiftKey && event.key !== digit; // a French keyboard needs Shift for digits
  return () => (isHalf ? tickHalf : tick)(digit - 1);
}

document.addEventListener("keydown", (event) => {
  // The browser would click a focused button again and again.
  if (event.repeat && event.key === "Enter" && !event.shiftKey) event.preventDefault();
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not tick or accept one answer after another.
  const isHeld = event.repeat && !event.key.startsWith("Arrow");
  if (!isHeld && !desk.isBusy()) action();
});

for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = () => action();
// A click does not keep the focus, so that Enter goes on meaning "save".
byId("desk").addEventListener("click", (event) => {
  const byMouse = event.detail > 0;
  if (byMouse && document.activeElement.matches("a, button, summary")) {
    byId("reading").focus({ preventScroll: true });
  }
});
document.querySelector("aside").addEventListener("input", desk.noteChange);

// A name typed here is remembered, until `course mark` is given another one.
const markerKey = `marker:${document.body.dataset.marker}`;
byId("marker").value = localStorage.getItem(markerKey) ?? document.body.dataset.marker;
byId("marker").oninput = () => localStorage.setItem(markerKey, byId("marker").value);

// The token has done its work, and should stay out of bookmarks and shared screens.
history.replaceState(null, "", location.pathname + location.hash);
window.addEventListener("hashchange", route);
window.addEventListener("pagehide", desk.leave);
route();
