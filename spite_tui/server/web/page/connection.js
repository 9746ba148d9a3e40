// The page's way to its seat, and back to it. ../messages.py lists what is said.

const TITLE = document.title;
// Times are in milliseconds.
const RETRY_AFTER = 1000;
const PING_EVERY = 1500;
const SILENCE_ALLOWED = 1500;
const OPENING_ALLOWED = 4000;
const WRONG_CODE_DELAY = 2000;
// Some versions of Safari open a compressed socket, and then fail on what comes through it.
const SHORT_LIFE = 3000;
const SHORT_LIVES_ALLOWED = 2;
const MESSAGE_TOO_BIG = 1009;

const WAITING = "Waiting for the table.\nThis page comes back to your seat by itself.";
const OFFLINE = "Waiting for a network.\nThis page comes back to your seat by itself.";
const NO_CODE = "This link has lost its end, the part after #.\nAsk for the whole link.";
// After these the page tries again by itself.
const PASSING = {
  closed: "This page comes back to your seat when it opens again.",
  busy: "Trying again…",
};
// After these it is for the player to say.
const WAYS_BACK = {
  left: "Back to my seat",
  cut_off: "Back to my seat",
  superseded: "Play here instead",
};

const notice = document.getElementById("notice");
const status = document.getElementById("status");
const wayBack = document.getElementById("return");

function tell(words, button = "") {
  if (status.textContent !== words) status.textContent = words;
  wayBack.textContent = button;
  wayBack.hidden = !button;
  notice.hidden = false;
}

// A chat app may wrap a link in punctuation, or escape its dashes.
function codeInLink() {
  return unescape(location.hash).replace(/[^0-9]/g, "");
}

/**
 * `view` is what the page shows. It has `hello()`, for what the server should know of it,
 * `start()`, `write(text)` and `afterWriting(then)`, and may have `showControls(controls)`.
 */
export class Connection {
  #view;
  #socket = null;
  #attempts = new Set();
  #decoder = null;
  #claimedAt = null;
  #isWanted = true;
  #hasReason = false;
  #pingedAt = null;
  #lastPing = 0;
  #shortLives = 0;

  constructor(view) {
    this.#view = view;
    document.getElementById("other-mode").hash = location.hash;
    addEventListener("hashchange", () => location.reload());
    if (!codeInLink()) {
      tell(NO_CODE);
      return;
    }
    wayBack.addEventListener("click", () => this.#claim());
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
    setInterval(() => this.#keepUp(), RETRY_AFTER);
    this.#attempt();
  }

  get isSeated() {
    return this.#socket !== null && notice.hidden;
  }

  /** What is typed while there is no seat is dropped, and never played later. */
  type(keys) {
    if (this.isSeated) this.#socket.send(new TextEncoder().encode(keys));
  }

  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  #claim() {
    this.#claimedAt = null;
    this.#isWanted = true;
    tell("Finding your seat…");
    this.#attempt();
  }

  #wake() {
    this.#lastPing = 0;
    if (this.#socket) this.#keepUp();
  }

  #keepUp() {
    const now = performance.now();
    if (!this.#isWanted) return;
    if (!this.#socket) {
      this.#attempt();
    } else if (this.#pingedAt !== null) {
      if (this.#needsSocket) this.#attempt();
      if (now - this.#pingedAt > 2 * SILENCE_ALLOWED) this.#tellOfWaiting();
    } else if (now - this.#lastPing >= PING_EVERY) {
      this.#pingedAt = now;
      this.#lastPing = now;
      this.send({ type: "ping" });
    }
  }

  // A socket that has gone quiet is kept until another opens: it may only be slow.
  // A browser holds sockets back after some have failed, but not requests, so one goes first.
  async #attempt() {
    if (this.#claimedAt !== null || this.#hasReason) {
      const asking = new AbortController();
      setTimeout(() => asking.abort(), 3 * RETRY_AFTER);
      const options = { method: "HEAD", cache: "no-store", signal: asking.signal };
      const answer = await fetch("icon.svg", options).catch(() => null);
      if (!answer?.ok) {
        if (!this.#socket && this.#isWanted) this.#tellOfWaiting();
        return;
      }
    }
    if (this.#needsSocket && this.#attempts.size === 0) this.#openSocket();
  }

  get #needsSocket() {
    const silence = this.#pingedAt === null ? 0 : performance.now() - this.#pingedAt;
    return this.#isWanted && (!this.#socket || silence > SILENCE_ALLOWED);
  }

  #openSocket() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    if (this.#shortLives >= SHORT_LIVES_ALLOWED) address.search = "uncompressed";
    const socket = new WebSocket(address);
    const tooLate = setTimeout(() => socket.close(), OPENING_ALLOWED);
    let openedAt = null;
    socket.binaryType = "arraybuffer";
    this.#attempts.add(socket);
    socket.onopen = () => {
      clearTimeout(tooLate);
      openedAt = performance.now();
      this.#attempts.delete(socket);
      if (this.#needsSocket) this.#adopt(socket);
      else socket.close();
    };
    socket.onmessage = (event) => {
      if (socket === this.#socket) this.#receive(event.data);
    };
    socket.onclose = (event) => {
      this.#attempts.delete(socket);
      if (socket === this.#socket) this.#lose(event, performance.now() - openedAt);
      else if (openedAt === null && !this.#socket && this.#isWanted) this.#tellOfWaiting();
    };
  }

  #adopt(socket) {
    this.#drop();
    this.#socket = socket;
    this.#decoder = new TextDecoder();
    // The hello awaits an answer as a ping does, but a refusal takes its time.
    this.#pingedAt = performance.now() + WRONG_CODE_DELAY;
    const hello = { type: "hello", code: codeInLink(), claimed_at: this.#claimedAt };
    this.send({ ...hello, ...this.#view.hello() });
  }

  #drop() {
    this.#socket?.close();
    this.#socket = null;
    this.#pingedAt = null;
    document.title = TITLE;
  }

  #lose(event, lifetime) {
    if (event.code === MESSAGE_TOO_BIG) {
      this.#part({ ending: "cut_off", reason: "Disconnected: too much input at once." });
      return;
    }
    this.#shortLives = lifetime < SHORT_LIFE ? this.#shortLives + 1 : 0;
    this.#drop();
    this.#tellOfWaiting();
  }

  #tellOfWaiting() {
    if (!this.#hasReason) tell(navigator.onLine ? WAITING : OFFLINE);
  }

  #receive(data) {
    this.#pingedAt = null;
    if (typeof data !== "string") {
      notice.hidden = true;
      this.#view.write(this.#decoder.decode(data, { stream: true }));
      return;
    }
    const message = JSON.parse(data);
    const socket = this.#socket;
    switch (message.type) {
      case "welcome":
        this.#claimedAt = message.claimed_at;
        this.#hasReason = false;
        this.#view.start();
        break;
      case "receipt":
        this.#view.afterWriting(() => socket === this.#socket && this.send(message));
        break;
      case "ping":
        notice.hidden = true;
        break;
      case "turn":
        document.title = message.is_own ? `● Your turn · ${TITLE}` : TITLE;
        break;
      case "ring":
        buzz();
        break;
      case "controls":
        this.#view.showControls?.(message);
        break;
      case "goodbye":
        this.#part(message);
        break;
    }
  }

  #part({ ending, reason }) {
    this.#drop();
    this.#isWanted = ending in PASSING;
    this.#hasReason = this.#isWanted;
    if (this.#isWanted) tell(`${reason}\n${PASSING[ending]}`);
    else tell(reason, WAYS_BACK[ending]);
    if (!wayBack.hidden) wayBack.focus();
  }
}

/** A browser allows this only once the page has been touched. */
export function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}
