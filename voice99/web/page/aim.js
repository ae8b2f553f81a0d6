/** Works out whether a tap was meant for the button that it hit.
 *
 * A finger is aimed some time before it lands, and the screen may change in between: because the
 * player's own last tap was answered, or because somebody else has acted. */

import { element } from "./dom.js";
import { shown } from "./table.js";

const DOUBLE_TAP_MS = 400;
const REACTION_MS = 500; // A finger that is coming down can't be held back sooner than this.
const WATCHING_MS = 300; // It can be sooner if the player is watching for an answer.
const READING_MS = 700; // Nobody reads a new button and chooses it sooner than this.
const OVERDUE_MS = 1000;
const LONGEST_WAIT_MS = 8000; // By then the page has dropped a line that gave no answer.

/** @typedef {{button: Element, meaning: string, box: DOMRect}} Spot */

let spots = survey();
/** @type {{spots: Spot[], until: number, scrolled: number, wasAsked: boolean}[]} */
let past = []; // These are earlier layouts. `wasAsked` is set if the player caused the change.
/** @type {{spot: Spot, table: Table | null, at: number, answeredAt: number} | null} */
let last = null;

const observer = new MutationObserver((changes) => {
  if (changes.some(({ target }) => target === element("front"))) answered();
  else noteChange(false);
});
observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
for (const move of ["scroll", "resize"]) addEventListener(move, () => (spots = survey()));

/** Notes that the screen now shows the answer to the player's own request. */
export function answered() {
  observer.takeRecords();
  noteChange(true);
  if (last && performance.now() - last.at < LONGEST_WAIT_MS) last.answeredAt = performance.now();
}

/** @param {boolean} wasAsked */
function noteChange(wasAsked) {
  const until = performance.now();
  past = past.filter((layout) => until - layout.until < LONGEST_WAIT_MS);
  past.push({ spots, until, scrolled: scrollY, wasAsked });
  spots = survey();
}

/** @param {Element} button @param {number} at @param {boolean} awaitsAnswer */
export function noteTap(button, at, awaitsAnswer) {
  const answeredAt = awaitsAnswer ? at + LONGEST_WAIT_MS : at;
  last = { spot: spotOf(button), table: shown, at, answeredAt };
}

/** Judges a click whose press began `at` that time. A repeat is the last tap over again, before
 * the player could have seen what it did. It is impatient if the answer is overdue. A stray one
 * was aimed at a button that has moved away, and a hasty one came right after a tap elsewhere.
 * @param {MouseEvent} click @param {Element} button @param {number} at
 * @returns {"repeat" | "impatient" | "stray" | "hasty" | "meant"} */
export function judge(click, button, at) {
  const { meaning } = spotOf(button);
  if (last) {
    const isSame = last.spot.meaning === meaning;
    const changedNothing = isSame && shown === last.table && last.answeredAt <= at;
    const since = changedNothing ? last.at : last.answeredAt;
    const isTooSoon = at - since < (isSame ? DOUBLE_TAP_MS : READING_MS);
    const isOverdue = last.answeredAt > performance.now() && at - last.at > OVERDUE_MS;
    if (isTooSoon && (isSame || isHit(last.spot, click, button))) {
      return isOverdue ? "impatient" : "repeat";
    }
  }
  for (const { spots, until, scrolled, wasAsked } of past) {
    if (at - until >= (wasAsked ? WATCHING_MS : REACTION_MS)) continue;
    const aimedAt = spots.find((spot) => isHit(spot, click, button, scrollY - scrolled));
    if (aimedAt && aimedAt.meaning !== meaning) return "stray";
  }
  return last && at - last.at < DOUBLE_TAP_MS ? "hasty" : "meant";
}

/** A click that comes from the keyboard has no place, so it goes by the focused button.
 * @param {Spot} spot @param {MouseEvent} click @param {Element} clicked */
function isHit({ button, box }, click, clicked, scrolledSince = 0) {
  if (!click.detail) return button === clicked;
  const [x, y] = [click.clientX, click.clientY + scrolledSince];
  return box.left <= x && x < box.right && box.top <= y && y < box.bottom;
}

function survey() {
  return [...document.querySelectorAll("button")].map(spotOf);
}

/** "Yes" means something else under each question. @param {Element} button @returns {Spot} */
function spotOf(button) {
  const question = button.closest(".asking .options") ? element("prompt").textContent : "";
  const meaning = `${question} ${button.getAttribute("data-command") ?? button.textContent}`;
  return { button, meaning, box: button.getBoundingClientRect() };
}
