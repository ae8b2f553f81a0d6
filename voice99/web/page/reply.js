/** Shows each answer beside the control that asked for it, and other news under the hand. */

import { buttonsIn, element, fill, isThere } from "./dom.js";

const LEAST_READING_MS = 5000;
const MS_A_LETTER = 100; // This is slow enough for a child.
const [box, banner] = [element("reply"), element("trouble")];
const typedIn = () =>
  /** @type {HTMLElement | null} */ (document.querySelector("form input:focus"));

/** @type {HTMLElement | null} */
let control = null; // The button, form or switch that was used last.
let usedAt = { top: 0, scrolled: 0 };
let isOwed = false; // The game has taken the last request, but has not yet said anything about it.
let wasAsking = false;
let readBy = 0;
/** @type {number | undefined} */
let fading;

/** @param {HTMLElement} used */
export function expectReplyAt(used) {
  control = used;
  usedAt = { top: used.getBoundingClientRect().top, scrolled: scrollY };
}

/** The reply stays until the next one, or until there is news and it has had time to be read.
 * @param {string} text @param {boolean} keepsLast Whether to add to the last reply instead. */
export function reply(text, keepsLast = false) {
  clearTimeout(fading);
  readBy = performance.now() + LEAST_READING_MS + MS_A_LETTER * text.length;
  // The control stays where it was used, because a finger may be coming back to it.
  const top = scrollY === usedAt.scrolled ? usedAt.top : undefined;
  const place = () => {
    fill(box, `${keepsLast ? box.textContent.replace(text, "") : ""} ${text}`.trim());
    fill(element("latest"));
    (neighbour() ?? element("sum")).after(box);
  };
  holdStill(control, place, top);
  const answers = box.closest(".side") ? null : document.querySelector(".asking .options");
  // A banner already says what is wrong, so then the field matters more than the reply.
  reveal(answers, typedIn(), box, banner.hidden ? null : typedIn());
}

/** @param {string[]} lines @param {boolean} isAnswer */
export function showLines(lines, isAnswer) {
  // A question that comes unasked, such as a request for a seat, must be as easy to see as a reply.
  const isAsking = element("felt").matches(".asking");
  const isUnasked = isAsking && !wasAsking && !isAnswer;
  if (isUnasked) expectReplyAt(typedIn()?.closest("form") ?? element("cards"));
  wasAsking = isAsking;
  isOwed ||= isAnswer || isUnasked;
  if (lines.length && isOwed) {
    reply(lines.join(" "));
    isOwed = false;
  } else if (lines.length) {
    holdStill(typedIn(), () => fill(element("latest"), lines.slice(-3).join(" ")));
    clearTimeout(fading);
    fading = setTimeout(fade, readBy - performance.now());
  }
}

/** An old reply may no longer be true. But while a question is open, the reply is its wording. */
function fade() {
  if (!wasAsking) holdStill(typedIn(), () => fill(box));
}

/** On the front screen the banner answers a button. In a game it sticks to the top. */
export function placeTrouble() {
  const beside = element("game").hidden && neighbour();
  const anchor = beside || element("no-script");
  if (anchor.nextElementSibling !== banner) anchor.after(banner);
  reveal(beside ? banner : typedIn());
}

/** Gives the element that a reply follows: the control, or the last button in its row. There is
 * none for one that has gone, is in the hand or the banner, or has led to a question. */
function neighbour() {
  if (!isThere(control) || control.closest(".cards, .asking .options, .notice")) return null;
  if (!(control instanceof HTMLButtonElement)) return control;
  if (document.activeElement === element("options")) return null;
  const row = control.offsetTop;
  const others = buttonsIn(control.parentElement ?? control);
  return others.filter((each) => isThere(each) && each.offsetTop === row).pop() ?? control;
}

/** Makes a change, and scrolls so that `held` stays at `top`, which by default is where it is now.
 * @param {HTMLElement | null} held @param {() => void} change */
function holdStill(held, change, top = held?.getBoundingClientRect().top ?? 0) {
  change();
  const isOnScreen = isThere(held) && top >= 0 && top < innerHeight;
  if (isOnScreen) scrollBy(0, held.getBoundingClientRect().top - top);
}

/** Scrolls no further than it must to show these. If they don't all fit, the later ones win.
 * @param {(Element | null)[]} parts */
function reveal(...parts) {
  const covered = banner.matches("main > *") ? banner.offsetHeight : 0;
  document.documentElement.style.setProperty("--banner", `${covered}px`);
  for (const part of parts) part?.scrollIntoView({ block: "nearest" });
}

// An on-screen keyboard shrinks what is visible, and may push the top of the page out of sight.
for (const change of ["resize", "scroll"]) {
  visualViewport?.addEventListener(change, () => {
    document.documentElement.style.setProperty("--seen-from", `${visualViewport?.offsetTop}px`);
    const isBesideTheField = box.previousElementSibling?.contains(typedIn());
    if (change === "resize") reveal(isBesideTheField ? box : null, typedIn());
  });
}
