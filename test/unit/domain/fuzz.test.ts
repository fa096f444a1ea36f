import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { recordSpending, spentMs } from '../../../shared/domain/budget.js';
import { parseDenial } from '../../../shared/domain/denial.js';
import { formatLedger, parseLedger } from '../../../shared/domain/ledger.js';
import { formatQuantity, parseQuantity, tryParseQuantity } from '../../../shared/domain/quantity.js';
import { blockedRollout, buildGroup, buildQuota } from './quota-group.js';

fc.configureGlobal({ seed: 1, numRuns: 500 });

const soupOf = (...pieces: string[]) =>
  fc
    .array(fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary', maxLength: 3 })))
    .map((parts) => parts.join(''));
const NANO = 10n ** 9n;

describe('quantities', () => {
  const keys = fc.constantFrom('cpu', 'requests.memory');

  it('are read from any text without a throw, and then survive being written', () => {
    const text = soupOf(...'0 1 9 1024 . + - e E e99 e-99 m n k G Gi Ei i 0x Infinity'.split(' '));
    fc.assert(
      fc.property(text, keys, (each, key) => {
        const quantity = tryParseQuantity(each);
        if (quantity === undefined) expect(() => parseQuantity(each)).toThrow('is not a quantity');
        else expect(parseQuantity(formatQuantity(quantity, key))).toBe(quantity);
      }),
      { numRuns: 2000 },
    );
  });

  it('have the value of their digits times their unit, rounded up to a billionth', () => {
    const units = Object.entries({
      n: 1n,
      m: 10n ** 6n,
      '': NANO,
      G: NANO * NANO,
      e3: 1000n * NANO,
      Ki: 1024n * NANO,
      Gi: 2n ** 30n * NANO,
    });
    fc.assert(
      fc.property(
        fc.bigInt(0n, 10n ** 9n),
        fc.bigInt(0n, 999n),
        fc.constantFrom(...units),
        keys,
        (whole, part, [suffix, unit], key) => {
          const value = ((whole * 1000n + part) * unit + 999n) / 1000n;
          expect(parseQuantity(`${whole}.${String(part).padStart(3, '0')}${suffix}`)).toBe(value);
          expect(parseQuantity(formatQuantity(value, key))).toBe(value);
        },
      ),
    );
  });

  it.each(['9'.repeat(1_000_000), '1e999999999', '1e-999999999'].map((text) => [text.slice(0, 12), text]))(
    'refuse %s…',
    (_, text) => {
      expect(tryParseQuantity(text)).toBeUndefined();
    },
  );
});

describe('denials', () => {
  const name = fc.stringMatching(/^[a-z0-9][a-z0-9.-]{0,40}$/);

  it('give back the quota and the figures that the API server wrote', () => {
    const key = fc.constantFrom(
      'pods',
      'count/pods',
      'limits.cpu',
      'requests.nvidia.com/gpu',
      'gold.storageclass.storage.k8s.io/requests.storage',
    );
    fc.assert(
      fc.property(name, name, fc.dictionary(key, fc.bigInt(1n, 10n ** 12n), { minKeys: 1 }), (pod, quota, millis) => {
        const list = Object.entries(millis)
          .map(([each, amount]) => `${each}=${amount}m`)
          .join(',');
        const text = `pods "${pod}" is forbidden: exceeded quota: ${quota}, requested: ${list}, used: pods=7, limited: pods=7`;
        const requested = Object.fromEntries(
          Object.entries(millis).map(([each, amount]) => [each, amount * 10n ** 6n]),
        );
        expect(parseDenial(text)).toEqual({ type: 'exceeded', quota, requested });
      }),
    );
  });

  it('yield only positive figures, whatever the text', () => {
    const figures = soupOf('cpu', '__proto__', 'constructor', '=', '=', ',', '1', '-1', '0', '1e999', 'Gi');
    fc.assert(
      fc.property(fc.string(), figures, (before, list) => {
        const denial = parseDenial(`${before} is forbidden: exceeded quota: compute, requested: ${list}, used: `);
        const amounts = Object.values(denial?.type === 'exceeded' ? denial.requested : {});
        expect(amounts.filter((amount) => typeof amount !== 'bigint' || amount <= 0n)).toEqual([]);
      }),
    );
  });

  it("keep nothing of a webhook's words", () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (words) => {
        expect(parseDenial(`admission webhook "policy.example.com" denied the request: ${words}`)).toEqual({
          type: 'other',
        });
      }),
    );
  });

  it('are not seen in a failure that merely speaks of quotas', () => {
    const words = soupOf(
      'Quota exceeded',
      'exceeded quota: a, requested: cpu=1, used: ',
      '429 ',
      'Too many requests',
      'failed quota: a: ',
    );
    fc.assert(fc.property(words, (text) => parseDenial(text) === undefined));
  });

  it('are not looked for beyond the first 16 KiB', () => {
    expect(parseDenial(`${'x'.repeat(16_384)} is forbidden: no`)).toBeUndefined();
  });
});

describe('ledgers', () => {
  const text = readFileSync(new URL('../../fixtures/v1/ledger.json', import.meta.url), 'utf8');
  const pathsIn = (value: unknown): string[][] =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, part]) => [[key], ...pathsIn(part).map((path) => [key, ...path])])
      : [];
  const oddities = [
    undefined,
    [],
    {},
    -1,
    1e308,
    '',
    '0',
    '-4Gi',
    '1e100',
    '1n',
    '0000-01-01T00:00:00Z',
    '9999-12-31T23:59:59Z',
    { constructor: '1' },
  ];
  const damage = fc.tuple(
    fc.constantFrom(...pathsIn(JSON.parse(text))),
    fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...oddities) }, fc.jsonValue()),
  );
  const damaged = damage.map(([path, value]) => {
    const ledger = JSON.parse(text);
    path.slice(0, -1).reduce((parent, key) => parent[key], ledger)[path.at(-1)] = value;
    return JSON.stringify(ledger);
  });
  const cut = fc
    .tuple(fc.nat(text.length), fc.nat(40), fc.string())
    .map(([at, length, other]) => text.slice(0, at) + other + text.slice(at + length));

  it('that are damaged are left alone, or else lead to writes that can be read and raise nothing', () => {
    const outcomes = new Set();
    fc.assert(
      fc.property(fc.oneof({ weight: 6, arbitrary: damaged }, cut, fc.json()), (ledgerText) => {
        const group = buildGroup([{ ...buildQuota('compute', { 'requests.memory': '64Gi' }), ledgerText }], []);
        const { grant, revocations } = group.plan();
        const ledger = parseLedger(ledgerText);
        outcomes.add(ledger !== undefined);
        expect(grant).toBeUndefined();
        if (!ledger) return void expect(revocations).toEqual([]);
        expect(parseLedger(formatLedger(ledger))).toMatchObject({ leases: ledger.leases, raised: ledger.raised });
        for (const { write } of revocations) {
          expect(parseLedger(write.ledgerText)?.leases).toEqual([]);
          expect(Object.keys(write.limits)).toEqual(['requests.memory']);
          expect(parseQuantity(write.limits['requests.memory'])).toBeGreaterThanOrEqual(0n);
        }
      }),
      { numRuns: 1500 },
    );
    expect(outcomes.size).toBe(2);
  });

  it('that are damaged never have a rollout lent more than it needs', () => {
    const { uid, revision } = JSON.parse(text).leases[0].workload;
    const rollout = blockedRollout('web', { 'requests.memory': '4Gi' });
    const workloads = [
      {
        ...rollout,
        replicas: 15,
        outdated: Array(15).fill(rollout.outdated[0]),
        ref: { ...rollout.ref, uid, revision },
      },
    ];
    fc.assert(
      fc.property(damaged, (ledgerText) => {
        const group = buildGroup([{ ...buildQuota('compute', { 'requests.memory': '64Gi' }), ledgerText }], workloads);
        group.reconcile();
        // 15 replicas and one more, of 4Gi each.
        expect(parseQuantity(group.quotas[0].limits['requests.memory'])).toBeLessThanOrEqual(parseQuantity('64Gi'));
      }),
      { numRuns: 1000 },
    );
  });

  it("count all of the last day's raised time, and at most half an hour more", () => {
    const MINUTE = 60_000;
    const stretches = fc.array(fc.tuple(fc.integer({ min: 1, max: 50 }), fc.integer({ min: 1, max: 40 })), {
      maxLength: 150,
      size: 'max',
    });
    fc.assert(
      fc.property(stretches, (lengths) => {
        let [periods, minutes] = [[], [] as boolean[]];
        for (const [rest, raised] of lengths) {
          minutes.push(...Array(rest).fill(false));
          periods = recordSpending(periods, true, minutes.length * MINUTE);
          minutes.push(...Array(raised).fill(true));
          periods = recordSpending(periods, false, minutes.length * MINUTE);
        }
        const inLast = (length: number) => minutes.slice(-length).filter(Boolean).length * MINUTE;
        expect(spentMs(periods, minutes.length * MINUTE)).toBeGreaterThanOrEqual(inLast(1440));
        expect(spentMs(periods, minutes.length * MINUTE)).toBeLessThanOrEqual(inLast(1440) + 30 * MINUTE);
        expect(periods.length).toBeLessThanOrEqual(49);
      }),
      { numRuns: 60 },
    );
  });
});
