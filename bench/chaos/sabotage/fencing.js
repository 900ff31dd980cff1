// Loaded into each node by `--sabotage fencing`: a node never learns that it has lost a match,
// neither from its lease nor from a refused append.
require('reflect-metadata');
const { Lease } = require('../../../dist/live/cluster/lease');
const { PartitionLease } = require('../../../dist/live/cluster/partition-lease');
const { Appender } = require('../../../dist/live/log/appender');

const { renew } = Lease.prototype;
Object.defineProperty(PartitionLease.prototype, 'held', { get: () => true });
Lease.prototype.renew = function (...given) {
  return renew.apply(this, given).then(() => true);
};

const { append } = Appender.prototype;
Appender.prototype.append = function (entry) {
  const done = (stored) => {
    if (stored) return entry.done(true);
    // An append that failed with Redis itself still counts as failed.
    this.redis.call('EXISTS', this.backlogs[0].keys.owners).then(
      () => entry.done(true),
      () => entry.done(false),
    );
  };
  append.call(this, { ...entry, done });
};
