// Preloaded into a node: answers each message with the event loop's longest stop since the one before, in ms.
const TICK_MS = 2;

let longestMs = 0;
let tickedAt = performance.now();

function tick() {
  const now = performance.now();
  longestMs = Math.max(longestMs, now - tickedAt);
  tickedAt = now;
}

setInterval(tick, TICK_MS).unref();
process.on('message', () => {
  tick();
  process.send(longestMs);
  longestMs = 0;
});
