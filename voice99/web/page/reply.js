/** Shows each answer beside the control that asked for it, and other news under the hand. */

import { answered } from "./aim.js";
import { element, fill, isThere } from "./dom.js";

const LEAST_READING_MS = 5000;
const MS_A_LETTER = 100; // This is slow enough for a child.
const box = element("reply");

/** @type {HTMLElement | null} */
let control = null; // The button or the form that was used last.
let isOwed = false; // The game has acknowledged that control, and its words are still to come.
let readBy = 0;
/** @type {number | undefined} */
let fading;

/** @param {HTMLElement} used */
export function expectReplyAt(used) {
  control = used;
}

/** The reply stays until the next one, or until there is news and it has had time to be read.
 * @param {string} text */
export function reply(text) {
  clearTimeout(fading);
  readBy = performance.now() + LEAST_READING_MS + MS_A_LETTER * text.length;
  holdingStill(() => {
    fill(box, text);
    fill(element("latest"));
    (neighbour() ?? element("sum")).after(box);
  });
  reveal();
}

/** @param {string[]} lines @param {boolean} isAnswer */
export function showLines(lines, isAnswer) {
  isOwed ||= isAnswer;
  if (lines.length && isOwed) {
    reply(lines.join(" "));
    isOwed = false;
  } else if (lines.length) {
    holdingStill(() => fill(element("latest"), lines.slice(-3).join(" ")));
    clearTimeout(fading);
    fading = setTimeout(() => holdingStill(() => fill(box)), readBy - performance.now());
  }
  if (isAnswer) answered();
}

/** On the front screen the banner answers a button. In a game it sticks to the top. */
export function placeTrouble() {
  const banner = element("trouble");
  const beside = element("game").hidden && neighbour();
  const anchor = beside || element("no-script");
  if (anchor.nextElementSibling !== banner) anchor.after(banner);
  if (beside && !banner.hidden) banner.scrollIntoView({ block: "nearest" });
  document.documentElement.style.setProperty("--banner", `${beside ? 0 : banner.offsetHeight}px`);
}

/** Gives the element that a reply follows: the control, or the last button in its row. There is
 * none for a control that has gone, or that belongs to the hand. */
function neighbour() {
  if (!isThere(control) || control.closest(".cards, .asking .options")) return null;
  if (control instanceof HTMLFormElement) return control;
  const row = control.offsetTop;
  const others = [...(control.parentElement?.querySelectorAll("button") ?? [])];
  return others.filter((each) => isThere(each) && each.offsetTop === row).pop() ?? control;
}

/** Makes a change without moving the control on the screen, where a finger may be returning.
 * @param {() => void} change */
function holdingStill(change) {
  const before = control?.getBoundingClientRect().top ?? 0;
  change();
  if (isThere(control) && before >= 0 && before < innerHeight) {
    scrollBy(0, control.getBoundingClientRect().top - before);
  }
}

/** Scrolls no further than it must. If they don't all fit, the later ones win. */
function reveal() {
  const answers = control?.closest(".side") ? null : document.querySelector(".asking .options");
  for (const part of [answers, document.querySelector("form input:focus"), box]) {
    part?.scrollIntoView({ block: "nearest" });
  }
}

// An on-screen keyboard shrinks what is visible, and may push the top of the page out of sight.
for (const change of ["resize", "scroll"]) {
  visualViewport?.addEventListener(change, () => {
    document.documentElement.style.setProperty("--seen-from", `${visualViewport?.offsetTop}px`);
    if (change === "resize" && box.previousElementSibling?.querySelector("input:focus")) reveal();
  });
}
