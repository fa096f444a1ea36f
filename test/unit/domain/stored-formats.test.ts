import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { grantSchema, holdSchema, revocationSchema } from '../../../shared/domain/commands.js';
import { formatLedger, parseLedger } from '../../../shared/domain/ledger.js';
import { fingerprint } from '../../../shared/domain/quota.js';
import { detailTypeSchema, trailEventSchema } from '../../../shared/domain/trail-event.js';
import { relabellingSchema } from '../../../shared/node-labels/node-labels.js';
import { buildRecordName, configMapSchema } from '../../../shared/quotas/ledger-record.js';
import { signalSchema, sweepRequestSchema } from '../../../shared/signal.js';
import { buildGroup, buildQuota } from './quota-group.js';

/** Quotas, queues and archives hold these across an upgrade. Add a fixture for a new field; never edit one to pass. */
const FOLDER = new URL('../../fixtures/v1/', import.meta.url);
const read = (name: string) => readFileSync(new URL(`${name}.json`, FOLDER), 'utf8');
const fileOf = (type: string) => `event${type.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

const SCHEMAS = {
  'message-sweep': sweepRequestSchema,
  'message-signal': signalSchema,
  'message-grant': grantSchema,
  'message-revocation': revocationSchema,
  'message-marking': relabellingSchema,
  ...Object.fromEntries(detailTypeSchema.options.map((type) => [fileOf(type), trailEventSchema])),
};

it('has a fixture for all that is stored, and opens every one', () => {
  expect(readdirSync(FOLDER).sort()).toEqual(['ledger', ...Object.keys(SCHEMAS)].map((name) => `${name}.json`).sort());
});

it.each(Object.entries(SCHEMAS))('opens %s whole', (name, schema) => {
  const stored = JSON.parse(read(name));
  expect(schema.parse(stored)).toEqual(stored);
  const later = JSON.parse(read(name).replace('"version": 1', '"version": 2'));
  expect(schema.safeParse(later).success).toBe(false);
});

it.each([
  ['a quota', read('ledger')],
  ['a quota with an interrupted revision', read('../v1-interrupted/ledger')],
  ['a grant', JSON.parse(read('message-grant')).writes[0].ledgerText],
  ['a revocation', JSON.parse(read('message-revocation')).write.ledgerText],
])('opens the ledger of %s whole, and writes it back whole', (_, text) => {
  expect(JSON.parse(formatLedger(parseLedger(text)))).toEqual(JSON.parse(text));
  expect(parseLedger(JSON.stringify({ ...JSON.parse(text), version: 2 }))).toBeUndefined();
});

it('opens a hold, a status write and a record whole', () => {
  const { hold, revocation, record } = JSON.parse(read('../v1-status-leases/examples'));
  expect([holdSchema.parse(hold), revocationSchema.parse(revocation)]).toEqual([hold, revocation]);
  expect(buildRecordName(hold.quota)).toBe(record.metadata.name);

  const { ledgerText, ...rest } = configMapSchema.parse(record);
  expect(rest).toMatchObject({
    way: 'status',
    wasReverted: true,
    annotatedAt: record.data.annotatedAt,
    quota: { namespace: 'shop', name: 'compute' },
  });
  expect(JSON.parse(formatLedger(parseLedger(ledgerText)))).toEqual(JSON.parse(record.data.ledger));
  const later = configMapSchema.parse({ ...record, data: { ...record.data, version: '2' } });
  expect(parseLedger(later.ledgerText)).toBeUndefined();
});

it('ends the lease in a stored ledger at the limit that its owner wrote', () => {
  const quota = { ...buildQuota('compute', { 'requests.memory': '64Gi' }), ledgerText: read('ledger') };
  buildGroup([quota], []).reconcile();
  expect(quota.limits).toEqual({ 'requests.memory': '60Gi' });
});

it('still knows the quota that a queued grant was decided on', () => {
  const quota = {
    ...buildQuota('compute', { 'requests.memory': '60Gi' }),
    uid: '7d0c5b1e-3a42-4f6b-9c1d-52e8a0b4f7c3',
  };
  expect(fingerprint(quota)).toBe(JSON.parse(read('message-grant')).writes[0].decidedOn);
});
