// Preloaded into the server: on SIGUSR2, collects garbage and prints what is left.
process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  console.error(`memory ${JSON.stringify(process.memoryUsage())}`);
});
