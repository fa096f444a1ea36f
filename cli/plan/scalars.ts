/** kubectl reads YAML 1.1, as go-yaml does, and not the YAML 1.2 of most other tools. */

const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

/** The value of an unquoted scalar: `010` is 8, `1_000` is 1000, `on` is true, and `1:30` is text. */
export function resolvePlain(text: string): string | number | boolean | null {
  if (NULL.test(text)) return null;
  if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
  const digits = /^[-+.\d]/.test(text) && text.length <= 64 ? text.replaceAll('_', '') : '';
  const [, sign, integer] = INTEGER.exec(digits) ?? [];
  if (integer === undefined) return FLOAT.test(digits) ? Number(digits) : text;
  const value = BigInt(integer.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
  // A number would round it. As text it is still the same quantity.
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

const BYTES_KEY = /(memory|storage|^guest|hugepages-\w+)$/;
const SIZE_KEY = /(cpus?|cores|sockets|threads|gpu|MB|GB|diskSize)$/;
const COUNT_KEY = /(replicas|pods|maxSurge|maxUnavailable)$/i;

/** A warning if a size or a count is written in a way that is often not what was meant. */
export function findPitfall(key: string, text: string, isPlain: boolean): string | undefined {
  if (!/^\d/.test(text)) return undefined;
  const isSize = BYTES_KEY.test(key) || SIZE_KEY.test(key);
  if (/^0\d+$/.test(text) && (isSize || COUNT_KEY.test(key))) {
    const reading = isPlain
      ? `kubectl reads ${text} as ${resolvePlain(text)}`
      : `"${text}" is ${Number(text)}, and unquoted would be ${resolvePlain(text)}`;
    return `${reading}. Drop the leading zero.`;
  }
  if (isSize && isPlain && text === '0') {
    return 'an unquoted 0 is a size of zero to kubectl, and "not set" to many Helm charts. Quote it, or leave it out.';
  }
  if (BYTES_KEY.test(key) && /^[\d.]+m$/.test(text)) {
    return `${text} is in thousandths of a byte. You probably mean ${text.slice(0, -1)}Mi.`;
  }
  return undefined;
}
