// What each folder of src/ may import, besides itself. Imports run one way, down this list.
const BASE = ['accounts', 'platform', 'engine', 'protocol'];
const MAY_IMPORT = {
  privacy: ['lobby', 'matchmaking', 'seating', 'history', 'stats', 'game', ...BASE],
  lobby: ['seating', 'game', ...BASE],
  matchmaking: ['seating', 'game', 'stats', ...BASE],
  realtime: ['seating', 'game', ...BASE],
  seating: ['game', ...BASE],
  history: ['stats', 'game', ...BASE],
  bots: ['game', ...BASE],
  stats: ['game', ...BASE],
  game: BASE,
  accounts: ['platform', 'engine', 'protocol'],
  platform: ['engine', 'protocol'],
  engine: ['protocol'],
  protocol: [],

  client: ['protocol'],
  embedded: [],
};

const folders = (names) => `^src/(${names.join('|')})/`;

/** @type {import('dependency-cruiser').IConfiguration} */
module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
      name: `layer-${folder}`,
      comment: `${folder} may import ${allowed.join(', ') || 'nothing else in src'}`,
      from: { path: folders([folder]) },
      to: { path: '^src/', pathNot: folders([folder, ...allowed]) },
    })),
    {
      name: 'unlisted-folder',
      comment: 'Give a new folder its place in MAY_IMPORT',
      from: { path: '^src/' },
      to: { path: '^src/[^/]+/', pathNot: folders([...Object.keys(MAY_IMPORT), 'cli']) },
    },
    {
      name: 'entry-point-only',
      comment: 'Nothing imports the entry point, and only it runs the embedded servers',
      from: { path: '^src/[^/]+$' },
      to: { path: folders(['cli', 'embedded']) },
    },
    {
      name: 'pure',
      comment: 'The rules and the wire types use no package and no Node built-in',
      from: { path: folders(['engine', 'protocol']) },
      to: { pathNot: '^src/' },
    },
    { name: 'no-cycles', from: {}, to: { circular: true } },
    {
      name: 'declared-packages',
      comment: 'An installed copy has only the packages under "dependencies"',
      from: { path: '^src/' },
      to: { dependencyTypes: ['npm-dev', 'npm-no-pkg', 'npm-unknown', 'unknown'] },
    },
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: ['node_modules', '^src/platform/prisma/generated'] },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['require', 'node', 'default', 'types'],
    },
  },
};
