// npm runs a script through a shell, and passes SIGTERM on to that shell alone. Most shells replace themselves
// with the command, but Debian's stays in between and passes nothing on. `exec` in the script would settle it,
// but Windows has no `exec`. And a killed npm can pass nothing on under any shell.
const { readFileSync } = require('node:fs');

/** A file of Linux's /proc, or nothing on other systems and for a process that has gone. */
function about(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** Sends this process SIGTERM when npm, or the shell that npm started, has gone. */
function stopWithNpm() {
  const underShell = about(process.ppid, 'cmdline').split('\0')[1] === '-c';
  const parentOfShell = () => /^PPid:.*$/m.exec(about(process.ppid, 'status'));
  const ancestors = () => `${process.ppid} ${underShell && parentOfShell()}`;
  const atStart = ancestors();
  const watch = setInterval(() => {
    if (ancestors() === atStart) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 100).unref();
}

module.exports = { stopWithNpm };
