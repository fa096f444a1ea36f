import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Document, parse, visit } from 'yaml';
import { formatApiVersion, type Resource } from '../../../shared/kube/resources.js';

/** One namespace at one moment, as the API server listed it. */
export interface Frame {
  time: string;
  /** Of the namespace. */
  labels: Record<string, string>;
  /** By `formatListKey`. A list that was empty is left out. */
  lists: Record<string, object[]>;
}

/** The frames of one scenario, by the names of its steps. */
export type Recording = Record<string, Frame>;

/** Every recording gives its namespace this name. */
export const NAMESPACE = 'team';

const HEADER = ' Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.';
const MAX_INLINE_LENGTH = 110;

export function formatListKey(resource: Resource, selectors = {}): string {
  return [formatApiVersion(resource), resource.plural, ...Object.values(selectors)].join(' ');
}

const locate = (name: string) => join(import.meta.dirname, '../recordings', `${name}.yaml`);

export async function readRecording(name: string): Promise<Recording> {
  const text = await readFile(locate(name), 'utf8').catch((cause) => {
    throw new Error(`Cannot read the recording ${name}. Make it with npm run test:record.`, { cause });
  });
  return parse(text, { maxAliasCount: -1 });
}

export async function writeRecording(name: string, recording: Recording): Promise<void> {
  const known = new Map<string, object>();
  for (const { lists } of Object.values(recording)) {
    for (const [key, objects] of Object.entries(lists)) {
      lists[key] = objects.map((object) => {
        const text = JSON.stringify(object);
        if (!known.has(text)) known.set(text, object);
        return known.get(text);
      });
    }
  }
  const document = new Document(recording);
  document.commentBefore = HEADER;
  visit(document, {
    Collection(_key, node, path) {
      // A list's objects are at depth 8. Only their fields are written on one line.
      if (path.length > 8 && JSON.stringify(node).length <= MAX_INLINE_LENGTH) node.flow = true;
    },
  });
  await mkdir(dirname(locate(name)), { recursive: true });
  await writeFile(locate(name), document.toString({ lineWidth: 0 }));
}
