// The terminal from textual-serve's bundle, at a size of type that makes the table fit.

// The least that the table needs: upright, and on its side with a row to spare for buttons.
const LAYOUTS = [
  { cols: 44, rows: 36 },
  { cols: 80, rows: 25 },
];
const LARGEST = { cols: 500, rows: 200 };
const SMALLEST_TYPE = 6;
const TYPE_STEP = 0.25;
const FONTS = "Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', monospace";
// A phone would draw these as coloured emoji, unless each is followed by this mark.
const EMOJI_TOO = /[♠♥♦♣▶◀↔↩✔✖]/g;
const AS_TEXT = "\ufe0e";

/** The largest type, up to a limit, at which one of the layouts should fit the page. */
function estimatedType(largest) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `100px ${FONTS}`;
  const letter = pen.measureText("W");
  const cellWidth = letter.width / 100;
  const cellHeight = (letter.fontBoundingBoxAscent + letter.fontBoundingBoxDescent) / 100 || 1.2;
  const { clientWidth, clientHeight } = document.getElementById("screen");
  const fitting = LAYOUTS.map(({ cols, rows }) =>
    Math.min(clientWidth / cols / cellWidth, clientHeight / rows / cellHeight),
  );
  const type = Math.floor(Math.max(...fitting) / TYPE_STEP) * TYPE_STEP;
  return Math.max(SMALLEST_TYPE, Math.min(largest, type));
}

/**
 * The bundle keeps its terminal to itself, and would open a socket of its own. Its object is caught
 * as it is being built, which is why pyproject.toml caps textual-serve's version.
 */
function takeFromBundle(fontSize) {
  let made;
  Object.defineProperty(Object.prototype, "canvasAddon", {
    configurable: true,
    set(addon) {
      delete Object.prototype.canvasAddon;
      made = Object.assign(this, { canvasAddon: addon, connect() {} });
      made.terminal.options = { fontFamily: FONTS, fontSize };
      // The canvas draws alike everywhere, and a locked phone does not take it away.
      made.webglAddon.dispose();
    },
  });
  // Where Chromium imitates a phone this measure is wrong, and xterm.js would draw at twice the
  // size. It does well enough without, as it must in Safari.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  const build = window.onload;
  window.onload = null;
  build();
  window.onresize = null;
  // An address in a name or in chat stays text.
  made.weblinksAddon.dispose();
  return made;
}

export class Screen {
  #bundle;
  #largestType;

  constructor({ largestType, onKeys }) {
    this.#largestType = largestType;
    this.#bundle = takeFromBundle(estimatedType(largestType));
    this.terminal = this.#bundle.terminal;
    // The bundle sends its keys here.
    this.#bundle.socket = {
      send(json) {
        const [kind, keys] = JSON.parse(json);
        if (kind === "stdin") onKeys(keys);
      },
    };
    this.fit();
  }

  get window() {
    return [this.terminal.cols, this.terminal.rows];
  }

  fit() {
    // Each change of type is costly, so an estimate comes first. Rounding may cost a step.
    let type = estimatedType(this.#largestType);
    let room = this.#roomAt(type);
    const holds = ({ cols, rows }) => room.cols >= cols && room.rows >= rows;
    while (type > SMALLEST_TYPE && !LAYOUTS.some(holds)) {
      type -= TYPE_STEP;
      room = this.#roomAt(type);
    }
    this.terminal.resize(Math.min(room.cols, LARGEST.cols), Math.min(room.rows, LARGEST.rows));
  }

  #roomAt(type) {
    this.terminal.options.fontSize = type;
    const room = this.#bundle.fitAddon.proposeDimensions();
    return room?.cols && room?.rows ? room : LAYOUTS[1];
  }

  write(text, then) {
    this.terminal.write(text.replace(EMOJI_TOO, `$&${AS_TEXT}`), then);
  }

  get #box() {
    return this.terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
  }

  /** Where those cells lie on the page, as a style. */
  placeOf([left, top, width, height]) {
    const box = this.#box;
    const across = box.width / this.terminal.cols;
    const down = box.height / this.terminal.rows;
    return {
      left: `${box.left + left * across}px`,
      top: `${box.top + top * down}px`,
      width: `${width * across}px`,
      height: `${height * down}px`,
    };
  }

  /** The column and row under a point, from 1 as mouse reports have them. */
  cellAt({ clientX, clientY }) {
    const box = this.#box;
    const among = (share, count) => Math.max(1, Math.min(count, Math.floor(share * count) + 1));
    return {
      column: among((clientX - box.left) / box.width, this.terminal.cols),
      row: among((clientY - box.top) / box.height, this.terminal.rows),
    };
  }
}
