/** Opens websockets to the site that served the page, or to a host that took its room over. */

const PROTOCOL = 2; // A server with another version tells the player to reload the page.
const QUIET_MS = 4000; // The page pings after this much silence, and waits as long for the answer.
export const SITE = new URL(".", location.href).href;
const HERE = SITE.replace(/^http/, "ws");
const failed = new Set(); // The addresses whose last websocket did not open.

/** @param {number} ms */
export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** Calls `hear` with each message, and `lost` once if the line drops or falls silent.
 * @param {Opening} opening @param {(message: Output) => void} hear @param {() => void} lost */
export function dial(opening, hear, lost, url = HERE) {
  const ending = new AbortController();
  const { signal } = ending;
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = setTimeout(drop, 2 * QUIET_MS);
  let isInDoubt = true; // The line will be dropped unless a message comes soon.

  function open() {
    failed.add(url);
    socket = new WebSocket(url, url === HERE ? "voice99.page" : "voice99.follow");
    socket.addEventListener("open", greet, { signal });
    socket.addEventListener("message", receive, { signal });
    socket.addEventListener("close", drop, { signal });
  }
  function greet() {
    failed.delete(url);
    socket?.send(JSON.stringify({ ...opening, protocol: PROTOCOL }));
  }
  /** @param {MessageEvent} event */
  function receive(event) {
    isInDoubt = false;
    clearTimeout(timer);
    timer = setTimeout(check, QUIET_MS);
    hear(JSON.parse(event.data));
  }
  /** @param {Input} message */
  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }
  function check() {
    if (isInDoubt) return;
    isInDoubt = true;
    send({ type: "ping" });
    clearTimeout(timer);
    timer = setTimeout(drop, QUIET_MS);
  }
  function hangUp() {
    clearTimeout(timer);
    ending.abort();
    socket?.close();
  }
  function drop() {
    if (signal.aborted) return;
    hangUp();
    lost();
  }

  if (failed.has(url)) isUp(url, signal).then((up) => (up && !signal.aborted ? open() : drop()));
  else open();
  return { send, check, hangUp };
}

/** Asks over plain HTTP. Each websocket that fails makes Firefox hold the next one back for longer,
 * up to a minute, and the room would play the player's cards meanwhile.
 * @param {string} url @param {AbortSignal} signal */
function isUp(url, signal) {
  const icon = new URL("icon.svg", url.replace(/^ws/, "http"));
  return fetch(icon, { cache: "no-store", mode: "no-cors", signal }).then(
    (response) => response.ok || response.type === "opaque",
    () => false,
  );
}

/** Sends one message on a new connection. Resolves to the answer, or to null if none comes.
 * @param {Opening} opening @param {string} [url] @returns {Promise<Output | null>} */
export function ask(opening, url) {
  return new Promise((resolve) => {
    /** @param {Output} message */
    const answered = (message) => {
      line.hangUp();
      resolve(message);
    };
    const line = dial(opening, answered, () => resolve(null), url);
  });
}
