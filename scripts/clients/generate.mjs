// Runs one generator with its default settings.
//
//   node generate.mjs <modelina | orval | hey-api> <spec> <folder>
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const GENERATORS = {
  async modelina(spec, folder) {
    const { TypeScriptFileGenerator } = await import('@asyncapi/modelina');
    await new TypeScriptFileGenerator().generateToFiles(readFileSync(spec, 'utf8'), folder);
  },
  async orval(input, folder) {
    const { generate } = await import('orval');
    for (const client of ['fetch', 'axios', 'zod'])
      await generate({ input, output: { target: join(folder, `${client}.ts`), client } }, folder, {
        throwOnError: true,
      });
  },
  async 'hey-api'(input, output) {
    const { createClient, defaultPlugins } = await import('@hey-api/openapi-ts');
    await createClient({ input, output, plugins: [...defaultPlugins, 'zod'], logs: { file: false } });
  },
};

const [name, spec, out] = process.argv.slice(2);
await GENERATORS[name](spec, join(out, name));
