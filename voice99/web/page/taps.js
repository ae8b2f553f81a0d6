/** Sends each tap, unless it was not meant for the button that it hit.
 *
 * A finger is aimed some time before it lands, and the screen may change in between. So a tap does
 * nothing if it repeats the last one too soon, or if its button has only just taken another's
 * place. The player is always told. A key, or a screen reader's click, counts as a tap. */

import { element, isThere } from "./dom.js";
import { refuse } from "./narrator.js";
import { expectReplyAt } from "./reply.js";
import { now, UNSEEN } from "./table.js";

const DOUBLE_TAP_MS = 850; // This allows for a slow or shaky hand.
const REACTION_MS = 400; // A finger that is coming down can't be held back sooner than this.
const PAST_KEPT_MS = 10_000; // A press may be held, or a busy page may get it late.
const TOO_SOON = "A second press so soon does nothing.";
const MOVED = "The screen changed before you finished, so nothing was done.";
export const ON_ITS_WAY = "That is still on its way.";

/** @typedef {{control: Element, meaning: string, box: DOMRect}} Spot */

let spots = survey();
/** @type {{spots: Spot[], until: number, scrolled: number}[]} */
let past = []; // These are the earlier layouts.
/** @type {{spot: Spot, at: number, answeredAt: number} | null} */
let last = null; // The last tap that counted. `answeredAt` is infinite while the game owes an answer.
/** @type {{button: Element | null, moment: number, at: number} | null} */
let press = null; // The press that may become the next click.

/** Notes that the last tap has had its answer, or never will. */
export function answered() {
  if (last?.answeredAt === Infinity) last.answeredAt = performance.now();
}

/** @param {(tap: Command) => boolean} send Returns whether it was sent. */
export function listenToTaps(send) {
  addEventListener("pointerdown", pressed, true);
  addEventListener("keydown", keyed, true);
  addEventListener("click", (click) => clicked(click, send), true);
  addEventListener("beforeinput", () => (last = null)); // Nobody types within a double tap.
  for (const move of ["scroll", "resize"]) addEventListener(move, () => (spots = survey()));
  new MutationObserver(() => {
    const until = performance.now();
    past = past.filter((layout) => until - layout.until < PAST_KEPT_MS);
    past.push({ spots, until, scrolled: scrollY });
    spots = survey();
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}

/** @param {Event} event */
function pressed(event) {
  press = { button: buttonOf(event), moment: now(), at: event.timeStamp };
}

/** Only a key that clicks begins a press, and holding it down clicks once.
 * @param {KeyboardEvent} event */
function keyed(event) {
  if (event.key !== "Enter" && !(event.key === " " && buttonOf(event))) return;
  if (event.repeat) event.preventDefault();
  else pressed(event);
}

/** @param {MouseEvent} click @param {(tap: Command) => boolean} send */
function clicked(click, send) {
  const button = buttonOf(click);
  // A screen reader may click without pressing first.
  const { moment, at } = press?.button === button ? press : { moment: now(), at: click.timeStamp };
  press = null;
  if (!(button instanceof HTMLElement)) return;
  const [spot, text] = [spotOf(button), button.dataset.command];
  const isStray = wasAimedElsewhere(click, spot, at);
  // The game judges a stray command, since a harmless one may as well be answered.
  const excuse = whyARepeat(click, button, at) || (isStray && !text && MOVED);
  if (excuse) {
    click.preventDefault();
    click.stopPropagation();
    return refuse(excuse, { keepsReply: excuse === TOO_SOON && Number.isFinite(last?.answeredAt) });
  }
  expectReplyAt(button.closest("#game form, label") ?? button);
  last = { spot, at, answeredAt: -Infinity };
  if (!text) return;
  button.focus({ preventScroll: true }); // Safari does not focus a clicked button.
  if (send({ type: "command", text, moment: isStray ? UNSEEN : moment }))
    last.answeredAt = Infinity;
}

/** Gives an excuse if this is the last tap over again, before the player could see what that did.
 * @param {MouseEvent} click @param {Element} button @param {number} at When its press began. */
function whyARepeat(click, button, at) {
  if (!last || at >= Math.max(last.at + DOUBLE_TAP_MS, last.answeredAt + REACTION_MS)) return "";
  const { control, box } = last.spot;
  // When a button goes, the focus and a screen reader's cursor fall on some other one.
  const isInItsPlace = click.detail ? isIn(box, click) : !isThere(control);
  if (button !== control && !isInItsPlace) return "";
  return last.answeredAt === Infinity && at - last.at > DOUBLE_TAP_MS ? ON_ITS_WAY : TOO_SOON;
}

/** Whether something else was there just before. A key has no place, so it goes by its button.
 * @param {MouseEvent} click @param {Spot} hit @param {number} at When its press began. */
function wasAimedElsewhere(click, hit, at) {
  return past.some(({ spots, until, scrolled }) => {
    const aimedAt = spots.find(({ control, box }) =>
      click.detail ? isIn(box, click, scrollY - scrolled) : control === hit.control,
    );
    return at - until < REACTION_MS && aimedAt && aimedAt.meaning !== hit.meaning;
  });
}

/** @param {DOMRect} box @param {MouseEvent} click */
function isIn(box, { clientX: x, clientY }, scrolledSince = 0) {
  const y = clientY + scrolledSince;
  return box.left <= x && x < box.right && box.top <= y && y < box.bottom;
}

/** @param {Event} event */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest("button, [role=switch]") : null;
}

function survey() {
  return [...document.querySelectorAll("button, input")].map(spotOf);
}

/** "Yes" means something else under each question. @param {Element} control @returns {Spot} */
function spotOf(control) {
  const question = control.closest(".asking .options") ? element("prompt").textContent : "";
  const meaning = `${question} ${control.getAttribute("data-command") ?? control.textContent}`;
  return { control, meaning, box: control.getBoundingClientRect() };
}
