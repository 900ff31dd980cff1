// Preloaded into the server: prints its peak memory, its CPU time and its count of stalls, ten times a second.
const { getHeapStatistics } = require('node:v8');

const TICK_MS = 20;
const STALL_MS = 100;
const PRINT_MS = 100;

let peakHeap = 0;
let stalls = 0;
let tickedAt = performance.now();
let printedAt = tickedAt;

setInterval(() => {
  const now = performance.now();
  if (now - tickedAt > STALL_MS) stalls++;
  tickedAt = now;
  if (now - printedAt < PRINT_MS) return;
  printedAt = now;
  peakHeap = Math.max(peakHeap, getHeapStatistics().used_heap_size);
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = {
    heapMb: peakHeap / 2 ** 20,
    rssMb: maxRSS / 1024,
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    stalls,
  };
  process.stderr.write(`usage ${JSON.stringify(usage)}\n`);
}, TICK_MS).unref();
