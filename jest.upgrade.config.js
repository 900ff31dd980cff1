// The tests in test/upgrade. They build the last release from git's history, which `npm test` does not need.
const { projects, testTimeout, maxWorkers } = require('./jest.config');

module.exports = {
  ...projects.find(({ displayName }) => displayName === 'e2e'),
  displayName: 'upgrade',
  testMatch: ['<rootDir>/test/upgrade/**/*.spec.ts'],
  testTimeout,
  maxWorkers,
};
