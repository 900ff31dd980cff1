// The two steps of making the SDK that the Nest build does not cover. setup.js runs them.
//
//   node scripts/client.js types     the types, from openapi.yaml and asyncapi.yaml
//   node scripts/client.js bundle    the ES modules, beside the CommonJS in dist/client and dist/offline
const fs = require('node:fs');
const path = require('node:path');

const at = (file) => path.join(__dirname, '..', file);

/** Open enums and lists of events are typed by what is known, as in src/core/wire, so that both describe one `Match`. What the spec adds for C# is left out. */
function readSpec(file) {
  return require('yaml').parse(fs.readFileSync(at(file), 'utf8'), (key, node) => {
    if (key === 'anyOf') return node.filter(({ $ref }) => !$ref?.endsWith('/UnknownEvent'));
    if (key === 'MatchEvent') return { anyOf: node.anyOf };
    if (node?.['x-null-is-unset']) delete node.nullable;
    return node?.['x-extensible-enum'] ? { ...node, enum: node['x-extensible-enum'] } : node;
  });
}

/** The socket's schemas as an OpenAPI document, with two more: every `Notice`, and the `Commands` by name. */
function socketSchemas({ operations, components: { messages, schemas } }) {
  const nameIn = ({ $ref }) => $ref.split('/').at(-1);
  const frameOf = (message) => messages[nameIn(message)].payload;
  const dataOf = ({ messages: [first] }) => schemas[nameIn(frameOf(first))].properties.data;
  const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
  const commands = Object.entries(operations)
    .filter(([, { action }]) => action === 'receive')
    .map(([name, command]) => [name, object({ data: dataOf(command), ack: dataOf(command.reply) })]);
  // The SDK's `Ticket` takes any queue's name.
  delete schemas.Ticket.properties.queue.enum;
  const more = {
    Notice: { oneOf: operations.notices.messages.map(frameOf) },
    Commands: object(Object.fromEntries(commands)),
  };
  return { openapi: '3.1.0', components: { schemas: { ...schemas, ...more } } };
}

async function types() {
  const { default: openapiTS, astToString } = await import('openapi-typescript');
  const specs = { openapi: readSpec('openapi.yaml'), asyncapi: socketSchemas(readSpec('asyncapi.yaml')) };
  fs.mkdirSync(at('src/client/generated'), { recursive: true });
  for (const [name, spec] of Object.entries(specs)) {
    const ast = await openapiTS(spec, { defaultNonNullable: false, silent: true });
    fs.writeFileSync(
      at(`src/client/generated/${name}.ts`),
      `// Generated from ${name}.yaml.\n${astToString(ast)}`,
    );
  }
}

async function bundle() {
  const { build } = require('esbuild');
  const common = { entryPoints: [at('src/client/index.ts')], bundle: true, format: 'esm', target: 'es2022' };
  const credit = (name) =>
    `/*! Includes ${name}.\n\n${fs.readFileSync(at(`node_modules/${name}/LICENSE`), 'utf8')}*/`;
  await build({ ...common, outfile: at('dist/client/index.mjs'), packages: 'external' });
  // One file with no imports, so that a page can load it without a bundler.
  await build({
    ...common,
    outfile: at('dist/client/browser.mjs'),
    alias: { ws: at('src/client/browser-socket.ts') },
    footer: { js: ['openapi-fetch', 'msgpackr'].map(credit).join('\n') },
  });
  await build({
    ...common,
    entryPoints: [at('src/offline/index.ts')],
    outfile: at('dist/offline/index.mjs'),
    footer: { js: credit('@noble/hashes') },
  });
  for (const folder of ['client', 'offline'])
    fs.writeFileSync(at(`dist/${folder}/index.d.mts`), "export * from './index.js';\n");
}

void { types, bundle }[process.argv[2]]();
