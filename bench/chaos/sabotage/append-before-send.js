// Loaded into each node by `--sabotage append-before-send`: players get a step at once,
// and it goes to Redis a moment later.
require('reflect-metadata');
const { Appender } = require('../../../dist/live/log/appender');

const { append } = Appender.prototype;
Appender.prototype.append = function (entry) {
  setImmediate(() => entry.done(true));
  setTimeout(() => append.call(this, { ...entry, done: () => undefined }), 50);
};
