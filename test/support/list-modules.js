// Preloaded, to print the file of every module that the process has loaded when it ends.
process.on('exit', () => console.error(Object.keys(require.cache).join('\n')));
