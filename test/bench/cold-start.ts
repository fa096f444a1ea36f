import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { temporaryDirectory } from '../../sandbox/temporary-directory.js';
import { FUNCTION_BUNDLE, FUNCTIONS } from '../../scripts/bundles.js';
import { QUEUE_VARIABLES } from '../../shared/aws/environment.js';
import { median, type Row, ratio, repeated } from './measure.js';
import { onNode24 } from './node-24.js';

/** A bundle, built like the function's, that imports what the function imports from libraries and does nothing else. */
async function buildRival(entry: string, outfile: string) {
  const own = await build({
    ...FUNCTION_BUNDLE,
    entryPoints: [entry],
    packages: 'external',
    minifyWhitespace: false,
    banner: {},
    write: false,
  });
  const imports = own.outputFiles[0].text.match(/^import [^;]+;/gm);
  const names = imports.flatMap(
    (line) =>
      line
        .match(/^import (.+) from/s)?.[1]
        .replace(/[{}]|\S+ as /g, '')
        .split(',') ?? [],
  );
  // Exporting zod's namespace would keep the locales and all else that the function's bundle drops.
  const zodMembers = new Set(own.outputFiles[0].text.match(/\bz\d*\.\w+/g));
  const contents = `${imports.join('\n')}\nexport default [${[...names.filter((name) => !/^\s*z\d*\s*$/.test(name)), ...zodMembers]}];`;
  await build({ ...FUNCTION_BUNDLE, stdin: { contents, resolveDir: '.' }, outfile });
}

export const coldStart: Row = async (repeats) => {
  const scratch = temporaryDirectory('quota-surge-bench-');
  const env = {
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
    BUS_NAME: 'trail',
    TOKEN_SECRET_PREFIX: 'token',
    POWERTOOLS_METRICS_NAMESPACE: 'QuotaSurge',
    SETTINGS_FILE: join(scratch.path, 'settings.json'),
    ...Object.fromEntries(Object.values(QUEUE_VARIABLES).map((name) => [name, 'http://127.0.0.1/queue'])),
  };
  writeFileSync(env.SETTINGS_FILE, JSON.stringify({ clusters: [{ name: 'prod' }] }));
  const load = (path: string) =>
    onNode24(
      `const start = performance.now(); await import(${JSON.stringify(path)}); const result = { ms: performance.now() - start }`,
      env,
    );

  const figures = [];
  for (const [name, entry] of Object.entries(FUNCTIONS)) {
    const rival = join(scratch.path, `${name}.mjs`);
    await buildRival(entry, rival);
    const runs = await repeated(5 * repeats, async () => ({
      own: await load(resolve(`dist/functions/${name}/index.mjs`)),
      rival: await load(rival),
    }));
    const [ms, rivalMs] = [median(runs.map(({ own }) => own.ms)), median(runs.map((run) => run.rival.ms))];
    figures.push({ name, ms, rivalMs, ratio: ms / rivalMs, peakMib: median(runs.map(({ own }) => own.peakMib)) });
  }
  scratch.remove();

  const peakMib = Math.max(...figures.map((each) => each.peakMib));
  const hasClient = (name: string) =>
    readFileSync(`dist/functions/${name}/index.mjs`, 'utf8').includes('applyToHTTPSOptions');
  return [
    {
      what: 'Cold start on Node 24, against importing the same libraries',
      target: 'at most 1.2×',
      met: figures.every((each) => each.ratio <= 1.2),
      measured: figures.map((each) => `${each.name} ${ratio(each.ratio)} (${each.ms.toFixed(0)} ms)`).join(', '),
      figures,
    },
    {
      what: 'Peak memory at cold start',
      target: 'under 150 MiB',
      met: peakMib < 150,
      measured: `${peakMib.toFixed(0)} MiB at most`,
    },
    {
      what: 'Bundles that hold a Kubernetes client',
      target: 'not forward',
      met: !hasClient('forward'),
      measured: Object.keys(FUNCTIONS).filter(hasClient).join(', '),
    },
  ];
};
