// Changes that are not in the gradebook yet. The browser keeps them through a reload or a crash.

import { byId, element } from "./dom.js";

const PREFIX = `draft:${document.body.dataset.folder}:`;

/** The unsaved changes to an answer, or null. */
export function draftOf(answerId) {
  return JSON.parse(localStorage.getItem(PREFIX + answerId));
}

export function keepDraft(answerId, draft) {
  localStorage.setItem(PREFIX + answerId, JSON.stringify(draft));
}

export function dropDraft(answerId) {
  localStorage.removeItem(PREFIX + answerId);
}

/** List the answers with unsaved changes, other than the one in view. */
export function listDrafts(shownId) {
  const ids = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .filter((id) => id !== shownId);
  const links = ids.map(draftOf).map((draft) => element("a", { href: draft.address }, draft.label));
  const discard = element("button", { className: "quiet" }, "Discard");
  discard.onclick = () => {
    ids.forEach(dropDraft);
    listDrafts(shownId);
  };
  byId("unsaved").replaceChildren("Your changes are not saved yet in:", ...links, " ", discard);
  byId("unsaved").hidden = ids.length === 0;
}
