// Loaded with --require, so that a command takes its pipes for a terminal. It tells of raw mode on stderr.
process.stdin.isTTY = process.stdout.isTTY = true;
process.stdin.setRawMode = (on) => {
  process.stderr.write(`raw mode ${on ? 'on' : 'off'}\n`);
  return process.stdin;
};
