/** Stores the player's preferences and seats, so that they outlive a reload. */

const PREFIX = "voice99.1.";
const SEAT_KEPT_MS = 24 * 3600 * 1000;

/** @typedef {{name: string, speaks: boolean, preferences: Preferences | null}} Player */
/** @typedef {{token: string, code: string | null, whereabouts: Whereabouts | null,
 *   log: string[], drafts?: import("./typing.js").Drafts, savedAt: number}} Seat */

/** What the browser has refused to store. It lasts until the page is closed or reloaded.
 * @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {object | null} value */
function write(key, value) {
  try {
    if (value) localStorage.setItem(PREFIX + key, JSON.stringify(value));
    else localStorage.removeItem(PREFIX + key);
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/** @type {Player} */
export const player = { name: "", speaks: false, preferences: null, ...read("player") };

/** @param {Partial<Player>} changes */
export const remember = (changes) => write("player", Object.assign(player, changes));

/** Returns a room's code as it is written in a link. @param {string} code */
export const slug = (code) =>
  code
    .toLowerCase()
    .match(/[a-z]+/g)
    ?.join("-") ?? "";

export function secret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Finds a seat only by the room's own spelling of its code.
 * @param {string | null} code @returns {Seat | null} */
export function savedSeat(code) {
  const seat = code && read(`seat.${slug(code)}`);
  return seat && Date.now() - seat.savedAt < SEAT_KEPT_MS ? seat : null;
}

/** @param {string | null} code @returns {Seat} */
export const seatFor = (code) =>
  savedSeat(code) ?? { token: secret(), code, whereabouts: null, log: [], savedAt: 0 };

/** @param {Seat} seat */
export function keep(seat) {
  if (seat.code) write(`seat.${slug(seat.code)}`, { ...seat, savedAt: Date.now() });
}

/** Keeps a seat from the last host's page, unless the player has since got one here another way.
 * @param {Seat} seat */
export function adopt(seat) {
  const own = savedSeat(seat.code);
  const sitsHere =
    own?.whereabouts?.seated && own.whereabouts.room_id === seat.whereabouts?.room_id;
  if (!sitsHere || own.token === seat.token) keep(seat);
}

/** @param {Seat} seat */
export function forget(seat) {
  if (seat.code && savedSeat(seat.code)?.token === seat.token)
    write(`seat.${slug(seat.code)}`, null);
}

// Old seats are cleared out, since a browser whose storage is full would keep no new one.
try {
  const seats = `${PREFIX}seat.`;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(seats));
  for (const key of keys) if (!savedSeat(key.slice(seats.length))) localStorage.removeItem(key);
} catch {
  // This browser refuses to store anything.
}
