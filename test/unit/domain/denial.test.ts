import { describe, expect, it } from 'vitest';
import { parseDenial } from '../../../shared/domain/denial.js';

const byWebhook = (text: string) => parseDenial(`admission webhook "quota.example.com" denied the request: ${text}`);

describe("a quota's name in a webhook's denial", () => {
  it('needs no figures after it', () => {
    expect(byWebhook('exceeded quota: team-wide')).toMatchObject({ quota: 'team-wide', byWebhook: true });
  });

  it.for(['Bearer_hunter2', 'a\u001b[2J', 'a b', '', 'a'.repeat(254)])('is not kept if malformed: %#', (name) => {
    const denials = [
      `exceeded quota: ${name}, requested: pods=1, used: pods=1`,
      `pods "web" is forbidden: failed quota: ${name}: must specify cpu`,
      `exceeded hierarchical quota in namespace "acme": "${name}"`,
      `exceeded hierarchical quota in namespace "${name}": "org"`,
      `resource exceeds GlobalResourceQuota "${name}": pods`,
    ];

    expect(denials.map(byWebhook)).toEqual(denials.map(() => ({ type: 'other' })));
  });
});
