import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { temporaryDirectory } from '../../../sandbox/temporary-directory.js';
import { CONTROL_PLANE, findToolSet } from '../../../sandbox/tool-set.js';

const SET = { name: 'tools', programs: ['tool'], condaPackages: ['tool=1'] };

let home: string;
let env: NodeJS.ProcessEnv;
beforeEach(() => {
  const directory = temporaryDirectory('quota-surge-test-');
  home = directory.path;
  env = { PATH: join(home, 'path'), QUOTA_SURGE_CACHE_DIR: join(home, 'cache') };
  return directory.remove;
});

function writeScript(path, body) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

/** An installer that records its calls and makes `<prefix>/bin/tool`. */
function addInstaller(name, last = 'true') {
  const install = 'mkdir -p "$4/bin"; echo "#!/bin/sh" > "$4/bin/tool"; chmod +x "$4/bin/tool"';
  writeScript(join(env.PATH, name), `echo ${name} "$@" >> "${home}/calls"; ${install}; ${last}`);
}
const calls = () => readFileSync(join(home, 'calls'), 'utf8').trim().split('\n');
const cached = () => readdirSync(env.QUOTA_SURGE_CACHE_DIR);

describe('QUOTA_SURGE_BIN_DIR', () => {
  test('wins over a filled cache', async () => {
    addInstaller('conda');
    await findToolSet(SET, { env });
    writeScript(join(home, 'own/tool'), '');

    expect(await findToolSet(SET, { env: { ...env, QUOTA_SURGE_BIN_DIR: join(home, 'own') } })).toBe(join(home, 'own'));
  });

  test('is told what it lacks, and nothing is installed in its place', async () => {
    addInstaller('conda');

    await expect(findToolSet(SET, { env: { ...env, QUOTA_SURGE_BIN_DIR: home } })).rejects.toThrow(
      `${home} has no executable tool. Add what is missing, or unset QUOTA_SURGE_BIN_DIR.`,
    );
    expect(readdirSync(home)).toEqual(['path']);
  });
});

describe('conda', () => {
  test.each([
    [['conda', 'mamba', 'micromamba'], 'micromamba'],
    [['conda', 'mamba'], 'mamba'],
    [['conda'], 'conda'],
  ])('of %j, %s installs once, from conda-forge only', async (present, expected) => {
    for (const name of present) addInstaller(name);

    const bin = await findToolSet(SET, { env });

    expect(await findToolSet(SET, { env })).toBe(bin);
    expect(readdirSync(bin)).toEqual(['tool']);
    expect(calls()).toEqual([
      expect.stringMatching(`^${expected} .* --override-channels --channel conda-forge tool=1$`),
    ]);
  });

  test('installs under XDG_CACHE_HOME by default', async () => {
    addInstaller('conda');

    const bin = await findToolSet(SET, { env: { PATH: env.PATH, XDG_CACHE_HOME: home } });

    expect(dirname(dirname(bin))).toBe(join(home, 'quota-surge'));
  });

  test('installs again for other versions', async () => {
    addInstaller('conda');

    const first = await findToolSet(SET, { env });

    expect(await findToolSet({ ...SET, condaPackages: ['tool=2'] }, { env })).not.toBe(first);
  });

  test('installs again after the folder was deleted', async () => {
    addInstaller('conda');
    rmSync(realpathSync(dirname(await findToolSet(SET, { env }))), { recursive: true });

    expect(readdirSync(await findToolSet(SET, { env }))).toEqual(['tool']);
  });

  test('keeps one of several concurrent installs', async () => {
    addInstaller('conda', 'sleep 0.2');

    const bins = await Promise.all([1, 2, 3].map(() => findToolSet(SET, { env })));

    expect(new Set(bins).size).toBe(1);
    expect(readdirSync(bins[0])).toEqual(['tool']);
    expect(cached(), 'one folder and its link').toHaveLength(2);
  });

  test.each([
    ['fails', 'echo "disk full"; exit 3', 'conda exited with code 3. Its log ends:\ndisk full'],
    ['is interrupted', 'kill -s KILL $$', 'conda was ended by SIGKILL'],
    ['lacks a program', 'rm "$4/bin/tool"', 'has no executable tool'],
  ])('keeps nothing of an install that %s', async (_, last, message) => {
    addInstaller('conda', last);

    await expect(findToolSet(SET, { env })).rejects.toThrow(message);
    expect(cached()).toEqual([]);
  });

  test('when missing, the error says what to install', async () => {
    await expect(findToolSet(SET, { env })).rejects.toThrow(
      /Cannot get tool.*micromamba.*tool=1.*QUOTA_SURGE_BIN_DIR/s,
    );
  });
});

describe.runIf(process.platform === 'linux')('official releases', () => {
  const sha256 = (content) => createHash('sha256').update(content).digest('hex');

  /** Serves stand-ins for the control plane's releases on loopback, at the real paths and in the real formats. */
  async function serveReleases() {
    const files = new Map();
    const requests = [];
    const server = createServer((request, response) => {
      const file = files.get(basename(request.url));
      requests.push(request.url);
      response.writeHead(file ? 200 : 404).end(file);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const local = (url) => `http://127.0.0.1:${server.address().port}${new URL(url).pathname}`;

    const releases = CONTROL_PLANE.releases.map((release) => {
      const { program, url, checksumUrl, member } = release;
      writeScript(join(home, member ?? program), `echo I am ${program}`);
      const content = member ? execFileSync('tar', ['-cz', '-C', home, member]) : readFileSync(join(home, program));
      const list = `${sha256('other')}  etcd-darwin-arm64.zip\n${sha256(content)}  ${basename(url)}\n`;
      files.set(basename(url), content).set(basename(checksumUrl), member ? list : sha256(content));
      return { ...release, url: local(url), checksumUrl: local(checksumUrl) };
    });
    return { set: { ...CONTROL_PLANE, releases }, files, requests };
  }

  test('are downloaded once when there is no conda', async () => {
    const { set, requests } = await serveReleases();

    await findToolSet(set, { env });
    const bin = await findToolSet(set, { env });

    for (const program of set.programs) expect(String(execFileSync(join(bin, program)))).toBe(`I am ${program}\n`);
    expect(requests, 'three files and their checksums').toHaveLength(6);
  });

  test('are not asked for when conda works', async () => {
    const { set, requests } = await serveReleases();
    addInstaller('conda');

    await findToolSet({ ...SET, releases: set.releases }, { env });

    expect(requests).toEqual([]);
  });

  test('are downloaded when conda fails', async () => {
    const { set } = await serveReleases();
    addInstaller('conda', 'exit 1');

    expect(readdirSync(await findToolSet(set, { env }))).toEqual(set.programs);
  });

  test.each([
    ['a changed program', 'kube-apiserver', 'changed', /kube-apiserver has the SHA-256 \w{64}, but .* says \w{64}/],
    ['a wrong checksum', 'kube-controller-manager.sha256', sha256('other'), `says ${sha256('other')}`],
    ['a list without our file', 'SHA256SUMS', `${sha256('other')}  other.zip\n`, 'has no checksum for etcd-'],
    [
      'a web page for a checksum',
      'kube-apiserver.sha256',
      '<html>Sign in</html>',
      'has no checksum for kube-apiserver',
    ],
    ['a missing file', 'kube-apiserver', undefined, /Cannot download .*kube-apiserver: HTTP 404/],
  ])('are refused, and nothing is kept, on %s', async (_, name, content, message) => {
    const { set, files } = await serveReleases();
    files.set(name, content);

    await expect(findToolSet(set, { env })).rejects.toThrow(message);
    expect(cached()).toEqual([]);
  });
});
