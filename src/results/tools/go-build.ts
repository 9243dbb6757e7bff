import { namesFailure, type Reader } from '../reader.ts';

/** The compiler and vet share one format with many other tools, so the message has to tell which of them spoke. */
export const goBuild: Reader = {
  tool: 'go',
  kind: 'build',
  rules: [
    {
      role: 'body',
      cue: '.go:',
      pattern:
        /^([^\s:]+\.go):\d+:\d+: (?:undefined: |cannot |syntax error|missing return|too many |not enough |invalid |unknown field |assignment mismatch|no required module|no new variables|declared and not used|expected |.*(?: undefined \(|and not used$| redeclared| already declared| is not in std))/,
      says: namesFailure,
    },
  ],
};
