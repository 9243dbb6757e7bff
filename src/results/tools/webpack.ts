import { failsOnErrors, type Reader } from '../reader.ts';

export const webpack: Reader = {
  tool: 'webpack',
  kind: 'build',
  rules: [
    {
      role: 'summary',
      cue: ' compiled ',
      pattern: /^(?:\S+ \()?webpack(?: [\d.]+)?\)? compiled (?:successfully|with (?:(\d+) errors?|\d+ warnings?))/,
      says: failsOnErrors,
    },
  ],
};
