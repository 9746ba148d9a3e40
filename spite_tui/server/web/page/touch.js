// A finger as the terminal's mouse: a tap is a click, and a swipe drags a card or scrolls a list.

// Pixels that a finger may wander and still tap.
const WOBBLE = 12;
// The buttons of a mouse report.
const LEFT = 0;
const LEFT_HELD = 32;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

export class Finger {
  swipeScrolls = false;
  #screen;
  #type;
  #gesture = null;

  constructor(element, screen, type) {
    this.#screen = screen;
    this.#type = type;
    // Before the terminal sees them, which would scroll itself and raise the keyboard.
    const listen = (name, handle) => {
      const listener = (event) => {
        event.stopPropagation();
        handle(event);
      };
      element.addEventListener(name, listener, { capture: true, passive: false });
    };
    listen("touchstart", (event) => this.#start(event));
    listen("touchmove", (event) => this.#move(event));
    listen("touchend", (event) => this.#end(event));
    listen("touchcancel", () => this.#cancel());
  }

  #start(event) {
    // Two fingers are the browser's, to zoom with.
    if (event.touches.length > 1) {
      this.#cancel();
      return;
    }
    const { clientX, clientY } = event.touches[0];
    const first = this.#screen.cellAt({ clientX, clientY });
    this.#gesture = { kind: "tap", clientX, clientY, first, last: first };
  }

  #move(event) {
    const gesture = this.#gesture;
    if (!gesture) return;
    if (event.cancelable) event.preventDefault();
    const touch = event.touches[0];
    if (gesture.kind === "tap") {
      const distance = Math.hypot(touch.clientX - gesture.clientX, touch.clientY - gesture.clientY);
      if (distance < WOBBLE) return;
      gesture.kind = this.swipeScrolls ? "scroll" : "drag";
      if (gesture.kind === "drag") this.#report(LEFT, gesture.first);
    }
    const cell = this.#screen.cellAt(touch);
    if (gesture.kind === "scroll") {
      const rows = cell.row - gesture.last.row;
      for (let row = 0; row < Math.abs(rows); row++) {
        this.#report(rows > 0 ? WHEEL_UP : WHEEL_DOWN, gesture.first);
      }
    } else if (cell.column !== gesture.last.column || cell.row !== gesture.last.row) {
      this.#report(LEFT_HELD, cell);
    }
    gesture.last = cell;
  }

  #end(event) {
    // Or the browser would follow it with a click of its own.
    if (event.cancelable) event.preventDefault();
    const gesture = this.#gesture;
    this.#gesture = null;
    if (gesture?.kind === "tap") this.#report(LEFT, gesture.first);
    if (gesture && gesture.kind !== "scroll") this.#report(LEFT, gesture.last, "m");
  }

  /** A drag that was cut short goes back to where it began, so that it plays nothing. */
  #cancel() {
    if (this.#gesture?.kind === "drag") {
      this.#report(LEFT_HELD, this.#gesture.first);
      this.#report(LEFT, this.#gesture.first, "m");
    }
    this.#gesture = null;
  }

  #report(button, { column, row }, ending = "M") {
    this.#type(`\x1b[<${button};${column};${row}${ending}`);
  }
}
