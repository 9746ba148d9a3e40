// The page with line mode: ordinary text, and a field.

import { Connection } from "./connection.js";

const LINES_KEPT = 2000;
const log = document.getElementById("log");
const field = document.getElementById("field");
let unfinished = "";

function show(line, className = "") {
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.append(Object.assign(document.createElement("p"), { textContent: line, className }));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild.remove();
  if (wasAtEnd || className) log.scrollTop = log.scrollHeight;
}

const connection = new Connection({
  hello: () => ({}),
  start() {
    unfinished = "";
  },
  write(text) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    for (const line of lines) show(line);
  },
  afterWriting: (then) => then(),
});

document.getElementById("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!connection.isSeated) return;
  connection.type(`${field.value}\n`);
  show(`> ${field.value}`, "typed");
  field.value = "";
  field.focus();
});
