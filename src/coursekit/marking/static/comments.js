// The comment box, and the list of earlier comments on the same question.

import { byId, element } from "./dom.js";

export const COMMENT_KEYS = [..."qwertyuiop"];
const MOST_SHOWN = 40;
const box = byId("comment");

// Each paragraph of a comment can be reused alone. New ones join the end of the list, so that a
// key keeps its meaning for as long as the question is open.
let earlier = [];

/** A comment without the blank lines around it. Its first line keeps its indentation. */
export const trimmed = (text) => text.replace(/^\s*\n/, "").trimEnd();

const paragraphs = () => box.value.split(/\n\s*\n/).map(trimmed).filter(Boolean);

export function forgetComments() {
  earlier = [];
}

export function learnComments(comments) {
  earlier = [...new Set([...earlier, ...comments])];
}

/** Add the earlier comment that has this key, or take it out again. */
export function useCommentKey(key) {
  const text = earlier[COMMENT_KEYS.indexOf(key)];
  if (text) toggle(text);
}

export const canCompleteComment = () => matches().length > 0;

/** Replace the paragraph being typed with the first earlier comment that fits it. */
export function completeComment() {
  write([...paragraphs().slice(0, -1), matches()[0]]);
}

/** List the earlier comments: while the marker types, only those that fit. */
export function drawComments() {
  const fitting = matches();
  const used = paragraphs();
  const shown = (fitting.length ? fitting : earlier).slice(0, MOST_SHOWN);
  const items = shown.map((text, number) => {
    const key = fitting.length ? ["Tab"][number] : COMMENT_KEYS[number]?.toUpperCase();
    const button = element(
      "button",
      { type: "button", title: text, tabIndex: -1, ariaPressed: String(used.includes(text)) },
      element("kbd", {}, key ?? ""),
      element("span", { className: "text", dir: "auto" }, text),
    );
    button.onmousedown = (event) => event.preventDefault(); // the list would change under the mouse
    button.onclick = () => {
      if (fitting.length) write([...used.slice(0, -1), text]);
      else toggle(text);
    };
    return element("li", {}, button);
  });
  byId("earlier").replaceChildren(...items);
}

function matches() {
  const typed = paragraphs().at(-1);
  if (document.activeElement !== box || !typed || earlier.includes(typed)) return [];
  const words = typed.trim().toLowerCase().split(/\s+/);
  return earlier.filter((text) => words.every((word) => text.toLowerCase().includes(word)));
}

function toggle(text) {
  const used = paragraphs();
  write(used.includes(text) ? used.filter((part) => part !== text) : [...used, text]);
}

function write(parts) {
  box.value = parts.join("\n\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const event of ["input", "focus", "blur"]) box.addEventListener(event, drawComments);
