/** Stands for the value itself, for which JSON Pointer has only the empty string. */
export const ITSELF = '.';

/** RFC 6901, or `ITSELF`. */
export const POINTER = /^(?:\.|(?:\/(?:[^~/]|~[01])*)*)$/;

const INDEX = /^(?:0|[1-9]\d*)$/;

/** What a JSON Pointer or a plain key names in a value. Undefined if nothing is there. */
export function valueAt(root: unknown, place: string): unknown {
  if (place === ITSELF || place === '') return root;
  if (!place.startsWith('/')) return memberOf(root, place);
  const keys = place.split('/').slice(1);
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')).reduce(memberOf, root);
}

function memberOf(value: unknown, key: string): unknown {
  if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
  if (Array.isArray(value) && !INDEX.test(key)) return undefined;
  return Reflect.get(value, key);
}
