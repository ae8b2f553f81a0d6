/** Draws the table, the turn clock and the play log. */

import { buttons, element, field, fill, isThere, make } from "./dom.js";

const WARNING_SECONDS = 10;
/** @type {Table | null} */
export let shown = null;
export const UNSEEN = 0; // No screen has this moment, so the game takes only what is harmless with it.
/** The moment on show. A request carries the one in which it began, so a late one can be refused. */
export const now = () => shown?.moment ?? UNSEEN;
/** @type {HTMLElement | null} */
let asker = null; // The button that raised the open question. The focus returns to it afterwards.
/** @type {number | undefined} */
let ticking;
let lastSum = ""; // A half-typed total is kept if this sum is asked again, as after a reconnection.

/** @param {Table} table @param {boolean} isAnswer Whether the player's own request led to it. */
export function show(table, isAnswer) {
  const { board } = table;
  const focused = document.activeElement;
  const isNewQuestion = table.asking && !(shown?.asking && shown.board.prompt === board.prompt);
  const isDealt = board.choices.length > 0 && !shown?.board.choices.length;
  shown = table;
  fill(element("room"), `Room: ${table.code}`);
  element("felt").classList.toggle("my-turn", table.my_turn);
  element("felt").classList.toggle("asking", table.asking);
  fill(element("players"), ...board.players.map(playerRow));
  showTotal(table);
  fill(element("equation"), board.equation);
  fill(element("winner"), table.winner);
  const facts = board.facts.map(([name, value]) => [make("dt", "", name), make("dd", "", value)]);
  fill(element("facts"), ...facts.map((pair) => make("div", "", ...pair)));
  fill(element("prompt"), board.prompt);
  buttons(element("cards"), cardsOf(board), (_, place) => `${place}`, drawCard);
  buttons(element("options"), board.options, (each) => each.command, drawButton);
  buttons(element("actions"), table.actions, (each) => each.command, drawButton);
  // A question about a card's value also takes a number, but it is answered with buttons.
  element("sum").hidden = !board.wants_number || board.options.some((each) => each.card);
  if (!element("sum").hidden) {
    if (lastSum && lastSum !== board.prompt) field("number").value = "";
    lastSum = board.prompt;
  }
  element("invite").hidden = !board.link;
  fill(element("link"), board.link);
  if (focused instanceof HTMLElement) mindFocus(focused, isNewQuestion && isAnswer);
  // Many players, or long names, can put a new hand below a small screen.
  if (isDealt && !focused?.matches("input")) element("cards").scrollIntoView({ block: "nearest" });
}

/** Moves the focus only when it must: to a question that the focused button raised, or away from
 * an element that has gone. Any other move would interrupt a screen reader, or someone typing.
 * @param {HTMLElement} focused @param {boolean} isNewQuestion */
function mindFocus(focused, isNewQuestion) {
  if (isNewQuestion && (focused.dataset.command || !isThere(focused))) {
    if (isThere(focused)) asker = focused;
    const otherwise = shown?.board.options.length ? "options" : "prompt";
    element(element("sum").hidden ? otherwise : "number").focus();
  } else if (!isThere(focused)) {
    (isThere(asker) ? asker : element("prompt")).focus();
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
function showTotal({ board: { total, limit, milestones }, last_card }) {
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

/** @param {HTMLElement} face @param {Choice["face"]} printed */
function drawFace(face, [rank, suit]) {
  face.dataset.suit = suit;
  face.classList.toggle("worded", rank.length > 3);
  fill(face, ...(suit ? [rank, make("i", "", suit)] : rank ? [rank] : []));
  return face;
}

/** Gives the ways to play each card. A card with two values, such as an ace, has two.
 * A way that comes again belongs to a second copy of the card.
 * @param {Board} board */
function cardsOf({ choices }) {
  /** @type {Choice[][]} */
  const cards = [];
  for (const way of choices) {
    const last = cards.at(-1);
    if (last?.every((each) => each.card === way.card && each.label !== way.label)) last.push(way);
    else cards.push([way]);
  }
  return cards;
}

/** Says what a choice leads to, with each cost on a line of its own.
 * @param {Choice} choice */
function outcome({ sum, result, costs }) {
  return [sum ? `${sum} = ${result}` : `→\u00a0${result}`, ...costs].join("\n");
}

/** @param {HTMLElement} button @param {Choice[]} ways */
function drawCard(button, ways) {
  const { card = "", face: [rank, suit] = ["", ""] } = ways[0] ?? {};
  const lines = ways.map((way) => make("span", way.costly ? "costly" : "", outcome(way)));
  const seen = [drawFace(make("span", "face"), [rank, suit]), make("span", "results", ...lines)];
  for (const part of seen) part.setAttribute("aria-hidden", "true");
  // The command names no value, so the game asks for one if the card has two.
  button.dataset.command = `play ${suit ? card : rank}`;
  fill(button, ...seen, make("span", "unseen", ways.map((way) => way.spoken).join(" ")));
}

/** @param {HTMLElement} button @param {Choice} choice */
function drawButton(button, choice) {
  button.dataset.command = choice.command;
  button.classList.toggle("costly", choice.costly);
  if (!choice.card) return fill(button, choice.label);
  const seen = make("span", "", choice.label, make("small", "", ` ${outcome(choice)}`));
  seen.setAttribute("aria-hidden", "true");
  fill(button, seen, make("span", "unseen", choice.spoken));
}
