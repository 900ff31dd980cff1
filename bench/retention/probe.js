// Preloaded into a node or a command: prints its memory and its event loop's longest stop, five times a second.
const { writeSync } = require('node:fs');

const TICK_MS = 2;
const PRINT_MS = 200;

let stopMs = 0;
let tickedAt = performance.now();
let printedAt = tickedAt;

function print() {
  writeSync(2, `usage ${JSON.stringify({ rssMb: process.memoryUsage.rss() / 2 ** 20, stopMs })}\n`);
  stopMs = 0;
}

setInterval(() => {
  const now = performance.now();
  stopMs = Math.max(stopMs, now - tickedAt);
  tickedAt = now;
  if (now - printedAt < PRINT_MS) return;
  printedAt = now;
  print();
}, TICK_MS).unref();
