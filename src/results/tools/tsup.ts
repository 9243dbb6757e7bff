import { FAILED, PASSED, type Reader } from '../reader.ts';

/** Each format is built by itself. The declarations take longest, and are the part that fails on a type error. */
export const tsup: Reader = {
  tool: 'tsup',
  kind: 'build',
  rules: [
    { role: 'start', pattern: /^CLI tsup v\d/ },
    { role: 'body', pattern: /^(?:ESM|CJS|IIFE|DTS) Build start$/ },
    {
      role: 'part',
      pattern: /^(ESM|CJS|IIFE|DTS) ⚡\uFE0F? Build success in \d+ms$/,
      says: (part) => ({ ...PASSED, part }),
    },
    { role: 'part', pattern: /^(ESM|CJS|IIFE|DTS) Build (?:failed|error)$/, says: (part) => ({ ...FAILED, part }) },
    { role: 'sequel', pattern: /^Error: error occurr?ed in dts build$/, says: FAILED },
  ],
};
