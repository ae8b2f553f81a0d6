/** Draws the table, the turn clock and the play log. */

import { buttons, element, field, fill, make } from "./dom.js";

const WARNING_SECONDS = 10;
/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Table | null} */
export let shown = null;
/** @type {HTMLElement | null} */
let asker = null; // The button that raised the open question. The focus returns to it afterwards.
/** @type {number | undefined} */
let ticking;

/** @param {Table} table */
export function show(table) {
  const focused = document.activeElement;
  const isNewQuestion = table.asking && table.moment !== shown?.moment;
  shown = table;
  fill(element("room"), `Room: ${table.code}`);
  element("felt").classList.toggle("my-turn", table.my_turn);
  element("felt").classList.toggle("asking", table.asking);
  fill(element("players"), ...table.players.map(playerRow));
  showTotal(table);
  fill(element("equation"), table.equation);
  fill(element("winner"), table.winner);
  const facts = table.facts.map(([name, value]) => [make("dt", "", name), make("dd", "", value)]);
  fill(element("facts"), ...facts.map((pair) => make("div", "", ...pair)));
  fill(element("prompt"), table.prompt);
  buttons(element("cards"), table.cards, (_, place) => `${place}`, drawCard);
  buttons(element("options"), table.options, (each) => each.command, drawButton);
  buttons(element("actions"), table.actions, (each) => each.command, drawButton);
  element("sum").hidden = !table.wants_number;
  if (isNewQuestion) field("number").value = "";
  element("invite").hidden = !table.link;
  fill(element("link"), table.link);
  if (focused instanceof HTMLElement) mindFocus(focused, isNewQuestion);
}

/** Moves the focus only when it must: to a question that the focused button raised, or away from
 * an element that has gone. Any other move would interrupt a screen reader, or someone typing.
 * @param {HTMLElement} focused @param {boolean} isNewQuestion */
function mindFocus(focused, isNewQuestion) {
  /** @param {HTMLElement | null} each */
  const isThere = (each) => Boolean(each?.getClientRects().length);
  if (isNewQuestion && (focused.dataset.command || !isThere(focused))) {
    if (isThere(focused)) asker = focused;
    element(shown?.wants_number ? "number" : shown?.options.length ? "options" : "prompt").focus();
  } else if (!isThere(focused)) {
    (isThere(asker) && asker ? asker : element("prompt")).focus();
  } else if (focused !== document.activeElement) {
    focused.focus();
  }
  if (!shown?.asking) asker = null;
}

/** @param {number | null} seconds */
export function runClock(seconds) {
  clearInterval(ticking);
  const clock = element("clock");
  if (seconds === null) return fill(clock);
  const endsAt = Date.now() + 1000 * seconds;
  const tick = () => {
    const left = Math.max(Math.ceil((endsAt - Date.now()) / 1000), 0);
    clock.classList.toggle("short", left <= WARNING_SECONDS);
    fill(clock, make("b", "", `${left}`), left === 1 ? " second left" : " seconds left");
  };
  tick();
  ticking = setInterval(tick, 250);
}

/** @param {string[]} lines @param {number} most */
export function log(lines, most) {
  const list = element("log");
  for (const line of lines) list.prepend(make("li", "", line));
  while (list.children.length > most) list.lastElementChild?.remove();
}

/** @param {PlayerRow} row */
function playerRow({ name, tokens, note, on_turn, token_count }) {
  const details = [tokens, note].filter(Boolean).map((text) => make("small", "", ` ${text}`));
  const item = make("li", "", make("b", "", name), ...details);
  item.style.setProperty("--tokens", `${token_count}`);
  item.setAttribute("aria-current", `${on_turn}`);
  return item;
}

/** @param {Table} table */
function showTotal({ total, limit, milestones, last_card }) {
  element("centre").hidden = total === null;
  fill(element("total"), `${total ?? ""}`);
  drawFace(element("last-card"), last_card);
  element("dial").style.setProperty("--filled", `${Math.max(total ?? 0, 0) / limit}`);
  const marks = milestones.map((milestone) => {
    const mark = make("i", "");
    mark.style.setProperty("--at", `${milestone / limit}`);
    return mark;
  });
  fill(element("marks"), ...marks);
}

/** @param {HTMLElement} face @param {string} card */
function drawFace(face, [rank = "", suit = ""]) {
  face.dataset.suit = suit;
  fill(face, ...(rank ? [rank.replace("T", "10"), make("i", "", SUITS[suit] ?? "")] : []));
  return face;
}

/** @param {HTMLElement} button @param {CardButton} card */
function drawCard(button, { card, spoken, command, results }) {
  const lines = results.map(({ text, costly }) => make("span", costly ? "costly" : "", text));
  const seen = [drawFace(make("span", "face"), card), make("span", "results", ...lines)];
  for (const part of seen) part.setAttribute("aria-hidden", "true");
  button.dataset.command = command;
  fill(button, ...seen, make("span", "unseen", spoken));
}

/** @param {HTMLElement} button @param {Button} option */
function drawButton(button, { label, command, result, costly }) {
  button.dataset.command = command;
  button.classList.toggle("costly", costly);
  fill(button, label, ...(result ? [make("small", "", ` ${result}`)] : []));
}
