// The page with the table.

import { Connection, buzz } from "./connection.js";
import { Screen } from "./screen.js";
import { Finger } from "./touch.js";

const touchOnly = matchMedia("(hover: none) and (pointer: coarse)").matches;
const main = document.querySelector("main");
const form = document.getElementById("typing");
const field = document.getElementById("field");

const type = (keys) => connection.type(keys);
const screen = new Screen({ largestType: touchOnly ? 24 : 18, onKeys: type });
const finger = new Finger(main, screen, type);
let shownField = null;
// What was in the field when the link dropped, for when it opens again.
let unsent = "";

const connection = new Connection({
  hello: () => ({ window: screen.window, touch_only: touchOnly }),
  start() {
    if (!form.hidden) unsent = field.value;
    this.showControls({ swipe_scrolls: false, field: null });
    sendSize();
    focusKeys();
  },
  write: (text) => screen.write(text),
  afterWriting: (then) => screen.write("", then),
  showControls(controls) {
    finger.swipeScrolls = controls.swipe_scrolls;
    showField(controls.field);
  },
});

// A phone's own keyboard, with its corrections, works only in an ordinary field.
function showField(wanted) {
  const isNew = wanted?.label !== shownField?.label || wanted?.value !== shownField?.value;
  shownField = wanted;
  form.hidden = !wanted;
  if (wanted) Object.assign(form.style, screen.placeOf(wanted.region));
  if (!isNew) return;
  if (wanted) {
    field.setAttribute("aria-label", wanted.label);
    field.placeholder = wanted.placeholder;
    if (wanted.longest) field.maxLength = wanted.longest;
    else field.removeAttribute("maxlength");
    field.value = wanted.value || unsent;
    unsent = "";
    field.focus();
  } else {
    field.blur();
    screen.fit();
  }
}

function sendSize() {
  const [columns, rows] = screen.window;
  connection.send({ type: "resize", columns, rows });
}

function focusKeys() {
  if (!touchOnly) screen.terminal.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!connection.isSeated) return;
  connection.send({ type: "typed", text: field.value });
  field.value = "";
});

// A keyboard that comes up may take height, and the table should not shrink for it.
let width = main.clientWidth;
new ResizeObserver(() => {
  if (form.hidden || width !== main.clientWidth) screen.fit();
  width = main.clientWidth;
}).observe(main);

screen.terminal.onResize(sendSize);
screen.terminal.onBell(buzz);
screen.terminal.textarea.setAttribute(
  "aria-label",
  "The table, as a picture. The link before this leads to the same game as text.",
);
if (touchOnly) screen.terminal.textarea.inputMode = "none";
// Shift+Tab is the way out to the rest of the page, and F5 and its like are the browser's.
screen.terminal.attachCustomKeyEventHandler(
  ({ key, shiftKey }) => !(key === "Tab" && shiftKey) && !/^F\d/.test(key),
);
main.addEventListener("click", focusKeys);
focusKeys();

export { screen };
