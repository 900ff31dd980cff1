// Sets the clone up, then runs a JavaScript or TypeScript program in this same process,
// so that signals and the exit code need no forwarding.
//
//   node scripts/run.js [--no-build] <file> [arguments]
const { runMain } = require('node:module');
const path = require('node:path');
const setup = require('./setup');
const { stopWithNpm } = require('./stop-with-npm');

if (process.env.npm_lifecycle_event !== undefined) stopWithNpm();

const args = process.argv.slice(2);
const skipBuild = args[0] === '--no-build';
const [file, ...rest] = args.slice(skipBuild ? 1 : 0);

// Not the SDK's types: `npm run specs` has to work while openapi.yaml is broken by a merge.
if (skipBuild) setup.generatePrisma();
else setup.build();

if (file.endsWith('.ts')) require('@swc-node/register');
process.argv = [process.execPath, path.resolve(__dirname, '..', file), ...rest];
runMain();
