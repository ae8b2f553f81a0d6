/** Starts the page: it runs the front screen, and switches to the game once there is a seat. */

import { buttons, copy, element, field, fill, make, onSubmit } from "./dom.js";
import { ask, pause, SITE } from "./line.js";
import { adopt, player, remember, savedSeat, seatFor, slug } from "./memory.js";
import { canSpeak, hush, refuse, say } from "./narrator.js";
import { placeTrouble, reply } from "./reply.js";
import { takeSeat, UNREACHABLE } from "./seat.js";
import { shown } from "./table.js";
import { answered, listenToTaps, ON_ITS_WAY } from "./taps.js";
import { listenToTyping, numbered } from "./typing.js";

const LINK = /(?:(https?:)\/\/)?([^\s#/]+[.:/][^\s#]*)#([^\s/]+)/i;
const LOADING_MS = 2000; // The time that a page on the same network is given to load.
const COPY_LINK = "copy the link";
const NO_TABLES = "No table is open just now.";
const NO_LIST = "I can't reach the server, so I can't list the tables. Check your network.";
const STOPPED =
  "You have stopped trying. If the game goes on, your turns are played for you." +
  ' To go back to your seat, choose "Join the room".';
const MOVED = 'The room has moved. To keep your seat, choose "Go to the new host".';

/** @type {ReturnType<typeof takeSeat> | null} */
let room = null;
/** @type {{typed: string | null} | null} */
let joining = null; // This is set until the room answers, so that a second tap asks for nothing.

/** @param {string} text @param {{label: string, take: () => void}} [wayOut] */
function trouble(text, wayOut) {
  answered();
  if (text === element("trouble-text").textContent) return;
  if (text) say({ text, sound: "warning" });
  const hadFocus = document.activeElement === element("give-up");
  fill(element("trouble-text"), text);
  element("trouble").hidden = !text;
  element("give-up").hidden = !wayOut;
  element("give-up").onclick = wayOut?.take ?? null;
  if (wayOut) fill(element("give-up"), wayOut.label);
  placeTrouble();
  if (hadFocus && !wayOut) element(element("game").hidden ? "welcome" : "prompt").focus();
}

/** @param {"front" | "game"} screen */
function turnTo(screen, movesFocus = true) {
  if (!element(screen).hidden) return;
  element("front").hidden = screen !== "front";
  element("game").hidden = element("room").hidden = screen !== "game";
  if (movesFocus) element(screen === "game" ? "prompt" : "welcome").focus();
  if (screen === "front" && document.documentElement.dataset.host === "server") listTables();
}

/** @param {string} sentence Says why the player is at the front screen. */
function stand(sentence) {
  room?.stop();
  room = joining = null;
  turnTo("front");
  trouble(sentence);
}

/** @param {import("./memory.js").Seat} seat */
function sit(seat) {
  const showCode = () => {
    history.replaceState(null, "", `#${slug(seat.code ?? "")}`);
    field("code").value = seat.code ?? "";
  };
  const seated = () => {
    joining = null;
    showCode();
    turnTo("game");
    trouble("");
  };
  const stop = { label: "Stop trying", take: () => stand(seat.whereabouts ? STOPPED : "") };
  if (seat.code) showCode();
  room?.stop();
  room = takeSeat(seat, { seated, moved, ended: stand, waits: (why) => trouble(why, stop) });
}

/** Opens the new host's page. While a reload hangs at a frozen host, Chromium ignores that unless
 * it comes from a tap, so a button is offered too.
 * @param {string} link */
function moved(link) {
  const take = () => location.replace(link);
  take();
  setTimeout(() => trouble(MOVED, { label: "Go to the new host", take }), LOADING_MS);
}

/** Asks the site which code `words` stand for, so that a slip still finds the saved seat.
 * @param {string} words @returns {Promise<Output | null>} */
async function spelling(words) {
  const code = savedSeat(words)?.code;
  return code ? { type: "spelling", code } : ask({ type: "spell", words });
}

/** @param {string | null} typed A room's code or link, or null for a new room. */
async function join(typed) {
  if (!field("name").reportValidity() || joining?.typed === typed) return;
  const attempt = { typed };
  joining = attempt;
  trouble("");
  const isNewName = field("name").value !== player.name;
  remember({ name: field("name").value });
  if (typed === null) return sit(seatFor(null));
  const { site, words } = linkIn(typed);
  if (site !== SITE && !savedSeat(words)?.whereabouts) {
    joining = null;
    return location.assign(`${site}#${slug(words)}`);
  }
  const answer = await spelling(words);
  if (joining !== attempt) return;
  if (answer?.type !== "spelling") return stand(excuse(answer, UNREACHABLE));
  const seat = seatFor(answer.code);
  // To a page that gives no `place`, the room says again who is there, and under what name.
  if (isNewName && seat.whereabouts) seat.whereabouts.place = "";
  sit(seat);
}

/** Splits a pasted link into its site and its code. A plain code belongs to this site.
 * @param {string} typed */
function linkIn(typed) {
  const [, scheme = location.protocol, site, words = typed] = LINK.exec(typed) ?? [];
  const link = document.createElement("a"); // Unlike `URL`, it does not throw at a bad address.
  link.href = site ? `${scheme}//${site}` : SITE;
  return { site: link.host ? new URL(".", link.href).href : SITE, words };
}

/** @param {Output | null} answer @param {string} ifSilent */
const excuse = (answer, ifSilent) => (answer?.type === "ended" ? answer.sentence : ifSilent);

/** Returns a sentence that says what was found. */
async function listTables() {
  fill(element("no-tables"), "Looking for open tables.");
  const answer = await ask({ type: "browse" });
  const tables = answer?.type === "open_tables" ? Object.entries(answer.tables) : [];
  const whyNone = answer?.type === "open_tables" ? NO_TABLES : excuse(answer, NO_LIST);
  fill(element("no-tables"), whyNone);
  element("no-tables").hidden = tables.length > 0;
  buttons(
    element("tables"),
    tables,
    ([code]) => code,
    (button, [code, about]) => {
      fill(button, `Join ${code}`, make("small", "", ` ${about}`));
      button.onclick = () => join(code);
    },
  );
  return tables.length ? `Open tables: ${tables.length}.` : whyNone;
}

/** Sends a tap, or a line that was typed in the field `id`. Returns whether it was sent.
 * @param {Command | Chat} line @param {string} [id] */
function send(line, id) {
  if (!room?.isLive()) return refuse("Not connected yet, so nothing was sent.");
  if (!line.text) return refuse(ON_ITS_WAY);
  const link = line.type === "command" && line.text === COPY_LINK && shown?.board.link;
  if (link) {
    // Safari allows copying only during the tap itself, so this can't wait for the game's reply.
    room.send({ type: "copied", worked: copy(link) });
    if (id) field(id).value = "";
  } else room.send(id ? { ...line, number: numbered(id, line.text) } : line);
  return true;
}

/** Fetches the seat that the last host's page left here. The ticket stays in the address until the
 * site has answered, so that a reload can try again.
 * @param {string} code @param {string} ticket */
async function collect(code, ticket) {
  let answer = await ask({ type: "collect", ticket });
  while (!answer) {
    trouble("I can't reach the new host. I will keep trying.");
    await pause(LOADING_MS);
    answer = await ask({ type: "collect", ticket });
  }
  history.replaceState(null, "", `#${code}`);
  if (answer.type === "parcel") {
    const parcel = JSON.parse(answer.parcel);
    remember(parcel.player);
    adopt(parcel.seat);
  }
  trouble(savedSeat(code) ? "" : excuse(answer, ""));
}

/** Acts on the part of the link after "#". That is a room's code, and after a takeover it also has
 * the ticket with which to collect this player's seat from the new host. */
async function openLink() {
  const [words = "", ticket] = location.hash.slice(1).split("/");
  if (ticket) await collect(words, ticket);
  remember({ speaks: player.speaks && canSpeak });
  field("speak").checked = player.speaks;
  field("name").value = player.name;
  field("code").value = slug(words).replaceAll("-", " ");
  if (!savedSeat(words)) turnTo("front", false);
  const answer = words ? await spelling(words) : null;
  const seat = answer?.type === "spelling" && savedSeat(answer.code);
  if (seat && !room && !joining) sit(seat);
}

listenToTaps(send);
listenToTyping(send);
onSubmit(element("join"), () => join(field("code").value));
element("open").onclick = () => join(null);
element("refresh").onclick = async () => {
  if (!joining) trouble("");
  const text = await listTables();
  say({ text });
  reply(text);
};
field("speak").disabled = !canSpeak;
field("speak").onchange = () => {
  hush();
  remember({ speaks: field("speak").checked });
  room?.send({ type: "pace", paced: player.speaks });
  if (player.speaks) say({ text: "Reading aloud." });
};
addEventListener("hashchange", () => location.reload());
for (const change of ["online", "offline"]) addEventListener(change, () => room?.wake());
document.addEventListener("visibilitychange", () => document.hidden || room?.wake());
openLink();
