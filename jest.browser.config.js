// Apart from `npm test`, because it needs Chromium.
const { projects, testTimeout } = require('./jest.config');

module.exports = {
  ...projects.find(({ displayName }) => displayName === 'e2e'),
  displayName: 'browser',
  testMatch: ['<rootDir>/test/browser/**/*.spec.ts'],
  testTimeout,
};
