/** Starts the page: it runs the front screen, and switches to the game once there is a seat. */

import { buttons, element, field, fill, make, onSubmit } from "./dom.js";
import { listen } from "./input.js";
import { ask } from "./line.js";
import { forget, keep, player, remember, savedSeat, seatFor, slug } from "./memory.js";
import { canSpeak, hush, say } from "./narrator.js";
import { takeSeat } from "./seat.js";

/** @type {ReturnType<typeof takeSeat> | null} */
let room = null;

/** @param {string} text */
function trouble(text, mayGiveUp = false) {
  if (text && text !== element("trouble-text").textContent) say({ text, sound: "warning" });
  const hadFocus = document.activeElement === element("give-up");
  fill(element("trouble-text"), text);
  element("trouble").hidden = !text;
  element("give-up").hidden = !mayGiveUp;
  if (hadFocus && !mayGiveUp) element(element("game").hidden ? "welcome" : "prompt").focus();
}

/** @param {"front" | "game"} screen */
function turnTo(screen, movesFocus = true) {
  if (!element(screen).hidden) return;
  element("front").hidden = screen !== "front";
  element("game").hidden = element("room").hidden = screen !== "game";
  if (movesFocus) element(screen === "game" ? "prompt" : "welcome").focus();
  if (screen === "front" && document.documentElement.dataset.host === "server") listTables();
}

/** @param {import("./memory.js").Seat} seat */
function sit(seat) {
  /** @param {string} sentence */
  const ended = (sentence) => {
    room = null;
    turnTo("front");
    trouble(sentence);
  };
  const seated = () => {
    history.replaceState(null, "", `#${slug(seat.code ?? "")}`);
    field("code").value = seat.code ?? "";
    turnTo("game");
    trouble("");
  };
  element("give-up").onclick = () => {
    room?.stop();
    forget(seat);
    ended("You have given up your seat.");
  };
  room?.stop();
  trouble("");
  room = takeSeat(seat, { seated, ended, trouble: (text) => trouble(text, true) });
}

/** @param {string | null} code */
function join(code) {
  if (!field("name").reportValidity()) return;
  remember({ name: field("name").value });
  sit(seatFor(code));
}

async function listTables() {
  const answer = await ask({ type: "browse" });
  const tables = answer?.type === "open_tables" ? answer.tables : [];
  if (answer?.type === "ended") trouble(answer.sentence);
  element("no-tables").hidden = tables.length > 0;
  buttons(
    element("tables"),
    tables,
    (table) => table.code,
    (button, { code, about }) => {
      fill(button, `Join ${code}`, make("small", "", ` ${about}`));
      button.onclick = () => join(code);
    },
  );
  return tables.length;
}

/** @param {Input} message */
function send(message) {
  const sent = room?.send(message);
  if (!sent) say({ text: "Not connected yet, so nothing was sent.", sound: "unclear" });
  return sent;
}

/** Acts on the part of the link after "#". That is a room's code, and after a takeover it also has
 * the ticket with which to collect this player's seat from the new host. */
async function openLink() {
  const [code = "", ticket] = location.hash.slice(1).split("/");
  if (ticket) {
    history.replaceState(null, "", `#${code}`);
    const answer = await ask({ type: "collect", ticket });
    if (answer?.type === "parcel") {
      const parcel = JSON.parse(answer.parcel);
      remember(parcel.player);
      keep(parcel.seat);
    } else if (answer?.type === "ended") trouble(answer.sentence);
  }
  remember({ speaks: player.speaks && canSpeak });
  field("speak").checked = player.speaks;
  field("name").value = player.name;
  field("code").value = slug(code).replaceAll("-", " ");
  const seat = savedSeat(code);
  if (seat) sit(seat);
  else turnTo("front", false);
}

listen(send);
onSubmit("join", () => join(field("code").value));
element("open").onclick = () => join(null);
element("refresh").onclick = async () => say({ text: `Open tables: ${await listTables()}.` });
field("speak").disabled = !canSpeak;
field("speak").onchange = () => {
  hush();
  remember({ speaks: field("speak").checked });
  room?.send({ type: "pace", paced: player.speaks });
  if (player.speaks) say({ text: "Reading aloud." });
};
addEventListener("hashchange", () => location.reload());
addEventListener("online", () => room?.wake());
document.addEventListener("visibilitychange", () => document.hidden || room?.wake());
openLink();
