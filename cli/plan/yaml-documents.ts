import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type YAMLMap,
} from 'yaml';
import { InputError } from '../../shared/errors.js';
import { findPitfall, resolvePlain } from './scalars.js';

const MAX_DEPTH = 100;
/** Aliases may repeat this many values more than the file has characters. Past that it is an alias bomb. */
const MAX_REPEATED_VALUES = 100_000;

export type FieldPath = readonly PropertyKey[];

export interface YamlDocument {
  value: unknown;
  /** `file:line` of the field, or of its nearest parent that is written out. */
  locate(path: FieldPath): string;
}

export interface Warning {
  at: string;
  message: string;
}

/** The documents of a YAML or JSON file, with their values as kubectl would send them. */
export function parseDocuments(file: string, text: string, warn: (warning: Warning) => void): YamlDocument[] {
  const lineCounter = new LineCounter();
  const at = (offset = 0) => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  const converter = new Converter(at, warn, text.length + MAX_REPEATED_VALUES);
  const options = { schema: 'failsafe', lineCounter, uniqueKeys: false, prettyErrors: false } as const;
  return parseAllDocuments(text, options).map(({ contents, errors: [error] }) => {
    if (error) {
      const hint = text.includes('{{') ? ' If this is a Helm template, pass the output of `helm template`.' : '';
      throw new InputError(`${at(error.pos[0])}: not valid YAML: ${error.message}.${hint}`);
    }
    return { value: converter.convert(contents, '', 0), locate: (path) => at(findOffset(contents, path)) };
  });
}

function findOffset(node: unknown, [field, ...rest]: FieldPath): number | undefined {
  const child = isCollection(node) && field !== undefined ? node.get(field, true) : undefined;
  return isNode(child) ? findOffset(child, rest) : isNode(node) ? node.range?.[0] : undefined;
}

class Converter {
  private readonly anchors = new Map<string, { value: unknown; size: number }>();
  private size = 0;

  constructor(
    private readonly at: (offset?: number) => string,
    private readonly warn: (warning: Warning) => void,
    private readonly maxSize: number,
  ) {}

  convert(node: unknown, key: string, depth: number): unknown {
    if (!isNode(node)) return null;
    const fail = (problem: string) => new InputError(`${this.at(node.range?.[0])}: ${problem}`);
    if (depth > MAX_DEPTH) throw fail(`nested more than ${MAX_DEPTH} levels deep`);
    if (isAlias(node)) {
      const anchored = this.anchors.get(node.source);
      if (!anchored) throw fail(`no anchor &${node.source} comes before this alias`);
      this.size += anchored.size;
      if (this.size > this.maxSize) throw fail('the aliases expand to far more than the file holds');
      return anchored.value;
    }

    const sizeBefore = this.size++;
    let value: unknown;
    if (isMap(node)) value = this.convertMap(node, depth);
    else if (isSeq(node)) value = node.items.map((item) => this.convert(item, '', depth + 1));
    else if (isScalar(node)) {
      const text = node.source ?? '';
      const isPlain = node.type === 'PLAIN' && node.tag !== 'tag:yaml.org,2002:str';
      const pitfall = findPitfall(key, text, isPlain);
      if (pitfall) this.warn({ at: this.at(node.range?.[0]), message: `${key}: ${pitfall}` });
      value = isPlain ? resolvePlain(text) : text;
    }
    if (node.anchor) this.anchors.set(node.anchor, { value, size: this.size - sizeBefore });
    return value;
  }

  /** As for kubectl, a later key wins over an earlier one or an earlier merge, and a null is a field left out. */
  private convertMap({ items }: YAMLMap, depth: number): object {
    const entries = items.flatMap(({ key, value }): [string, unknown][] => {
      const name = isScalar(key) ? (key.source ?? '') : '';
      const converted = this.convert(value, name, depth + 1);
      if (name === '<<')
        return [converted]
          .flat()
          .reverse()
          .flatMap((merged) => Object.entries(merged ?? {}));
      return converted === null ? [] : [[name, converted]];
    });
    return Object.fromEntries(entries);
  }
}
