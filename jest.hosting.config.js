// The tests in test/hosting. They need PgBouncer, nginx and other programs that `npm test` does not.
const { projects, testTimeout, maxWorkers } = require('./jest.config');

module.exports = {
  ...projects.find(({ displayName }) => displayName === 'e2e'),
  displayName: 'hosting',
  testMatch: ['<rootDir>/test/hosting/**/*.spec.ts'],
  testTimeout,
  maxWorkers,
};
