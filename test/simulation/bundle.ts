import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';

/** A fault to put into the product: `from` becomes `to` in the bundle. The file itself is never touched. */
export interface Mutation {
  file: string;
  from: string;
  to: string;
}

export interface Simulation {
  /** Throws at the first violation. It adds the states that it came by to `reached`. */
  runSchedule(seed: number, reached: Set<string>, history?: string[]): Promise<void>;
}

const ROOT = join(import.meta.dirname, '../..');

/** Pure parsers that meet the same few texts again and again. Remembering their answers saves a quarter of the time. */
const REMEMBERED = { 'shared/domain/ledger.ts': 'parseLedger', 'shared/domain/quantity.ts': 'tryParseQuantity' };

const remember = (name: string) => `
${name} = ((parse, answers) => (text) => {
  if (answers.size > 100) answers.clear();
  let answer = answers.get(text);
  if (answer === undefined) answers.set(text, (answer = parse(text)));
  return answer;
})(${name}, new Map());`;

/** The simulation and the product as one script, which also spares each call the test runner's module lookups. */
export async function loadSimulation(entry: string, mutation?: Mutation): Promise<Simulation> {
  const sources = new Map<string, string>();
  const edit = async (file: string, change: (source: string) => string) => {
    const path = join(ROOT, file);
    sources.set(path, change(sources.get(path) ?? (await readFile(path, 'utf8'))));
  };
  for (const [file, name] of Object.entries(REMEMBERED)) await edit(file, (source) => source + remember(name));
  if (mutation) {
    await edit(mutation.file, (source) => {
      if (!source.includes(mutation.from))
        throw new Error(`${mutation.file} no longer has "${mutation.from}". Update the mutation.`);
      return source.replace(mutation.from, mutation.to);
    });
  }

  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, entry)],
    bundle: true,
    write: false,
    format: 'cjs',
    platform: 'node',
    packages: 'external',
    plugins: [
      {
        name: 'edited-sources',
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, ({ path }) =>
            sources.has(path) ? { contents: sources.get(path), loader: 'ts' } : undefined,
          ),
      },
    ],
  });
  const module = { exports: undefined };
  compileFunction(outputFiles[0].text, ['module', 'require'], { filename: 'simulation.js' })(
    module,
    createRequire(import.meta.url),
  );
  return module.exports;
}
