// The folders of src/, from the top down. A folder may import from the rows below its own, and no others.
const LAYERS = [
  ['cli'],
  ['privacy'],
  ['moderation', 'webhooks'],
  ['lobby', 'matchmaking', 'tournaments'],
  ['realtime'],
  ['social'],
  ['seating'],
  ['history'],
  ['stats', 'bots'],
  ['game'],
  ['replay', 'match-store'],
  ['oauth'],
  ['accounts'],
  ['events'],
  ['platform'],
  ['fairness', 'catalog'],
  ['engine'],
  ['client', 'embedded'],
  ['protocol', 'common'],
];

// These work without a server, so they may import only what is listed.
const STANDALONE = {
  replay: ['fairness', 'engine', 'protocol', 'common'],
  client: ['protocol'],
  embedded: [],
};

// Inside every folder, imports run from index.ts to the module, to controllers, and on to the other files.
// In these folders the other files have an order too: a row may import from itself and the rows below it.
const INNER_LAYERS = {
  game: [
    'dto/',
    '(long-polls|ended-logs)\\.ts',
    'feeds\\.ts',
    'matches\\.ts',
    'cluster/',
    'ended/',
    'feed/',
    'actor/',
  ],
  'game/cluster': ['takeover', 'router', 'actor-registry', '(node-bus|rewind-reports)', 'lease'],
  'game/actor': ['actor\\.ts', 'referee', '(clocks|slap-timing)', '(record|seat-connections)', 'requests'],
  'match-store': ['archive/', 'log/', 'format'],
  realtime: [
    'adapter',
    'sockets',
    'dispatcher',
    'gateway',
    '(sessions|subscriptions|emotes|watchers)',
    'subscription\\.ts',
    'connection',
  ],
  tournaments: [
    '(organising|entries|personal-data|documents/)',
    '(director|scoreboards\\.ts)',
    '(seater|lifecycle)',
    '(announcer|store|settings|matcher-thread)',
    '(rows|dto/)',
    'formats/',
  ],
  replay: ['(verify|build)', 'rerun', '(transcript|read|difference)', 'checksum', '(format|json)'],
};

const folders = (names) => `^src/(${names.join('|')})/`;

const layerRules = LAYERS.flatMap((row, index) =>
  row.map((folder) => {
    const below = LAYERS.slice(index + 1).flat();
    const allowed =
      STANDALONE[folder] ??
      below.filter((name) => folder === 'cli' || !['client', 'embedded'].includes(name));
    return {
      name: `layer-${folder}`,
      comment: `${folder} may import ${allowed.join(', ') || 'nothing else in src'}`,
      from: { path: folders([folder]) },
      to: { path: folder === 'cli' ? '^src/[^/]+/' : '^src/', pathNot: folders([folder, ...allowed]) },
    };
  }),
);

const innerRules = Object.entries(INNER_LAYERS).flatMap(([folder, rows]) =>
  rows.slice(1).map((row, index) => ({
    name: `order-in-${folder}`,
    comment: `Inside ${folder}, imports run down this list: ${rows.join(', ')}`,
    from: { path: `^src/${folder}/${row}` },
    to: { path: rows.slice(0, index + 1).map((above) => `^src/${folder}/${above}`) },
  })),
);

/** @type {import('dependency-cruiser').IConfiguration} */
module.exports = {
  forbidden: [
    ...layerRules,
    ...innerRules,
    {
      name: 'unlisted-folder',
      comment: 'Give a new folder its place in LAYERS',
      from: { path: '^src/' },
      to: { path: '^src/[^/]+/', pathNot: folders(LAYERS.flat()) },
    },
    {
      name: 'index-only',
      comment: 'Another folder is entered through its index.ts alone',
      from: { path: '^src/([^/]+)(/|$)' },
      to: { path: '^src/[^/]+/', pathNot: ['^src/$1/', '^src/[^/]+/index\\.ts$'] },
    },
    {
      name: 'own-index',
      comment: "A folder's index.ts is for other folders",
      from: { path: '^src/([^/]+)/' },
      to: { path: '^src/$1/index\\.ts$' },
    },
    {
      name: 'module-from-index-only',
      from: { path: '^src/', pathNot: '/index\\.ts$' },
      to: { path: '^src/[^/]+/.*\\.module\\.ts$' },
    },
    {
      name: 'controller-from-module-only',
      from: { path: '^src/', pathNot: '\\.module\\.ts$' },
      to: { path: '^src/.*\\.controller\\.ts$' },
    },
    {
      name: 'entry-point-only',
      comment: 'Nothing imports the command, and only it runs the embedded servers',
      from: { path: '^src/[^/]+$' },
      to: { path: folders(['cli', 'embedded']) },
    },
    {
      name: 'pure',
      comment: 'The rules, the catalog and the wire types use no package and no Node built-in',
      from: { path: folders(['engine', 'catalog', 'protocol']) },
      to: { pathNot: '^src/' },
    },
    {
      name: 'no-packages',
      comment: 'A replay is checked with Node alone, and the arbiter and the shuffle need only its hashes',
      from: { path: folders(['replay', 'fairness', 'common']) },
      to: { dependencyTypesNot: ['local', 'core'] },
    },
    {
      name: 'pure-formats',
      comment: 'The formats of tournaments know only the wire types',
      from: { path: '^src/tournaments/formats/' },
      to: { pathNot: '^src/(tournaments/formats|protocol)/' },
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
