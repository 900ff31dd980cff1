// Preloaded into the server: on SIGUSR2, collects garbage and prints what is left.
const { getHeapCodeStatistics } = require('node:v8');

process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, rss } = process.memoryUsage();
  const { code_and_metadata_size: compiled, bytecode_and_metadata_size: bytecode } = getHeapCodeStatistics();
  console.error(
    `memory ${JSON.stringify({ data: heapUsed - compiled - bytecode, code: compiled + bytecode, rss })}`,
  );
});
