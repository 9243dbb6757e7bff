import { FAILED, PASSED, type Reader } from '../reader.ts';

/** "Compiled successfully" comes before the type check and the rendering, so only the table of routes ends a build. */
export const next: Reader = {
  tool: 'next',
  kind: 'build',
  rules: [
    { role: 'body', pattern: /^Creating an optimized production build \.\.\.$/ },
    {
      role: 'summary',
      pattern: /^(?:Route \((?:app|pages)\)(?: {2}|$)|[○●ƒλ] +\((?:Static|SSG|Dynamic|Server)\) )/,
      says: PASSED,
    },
    { role: 'trailer', pattern: /^[○●ƒλ] +\((?:Static|SSG|Dynamic|Server)\) / },
    { role: 'summary', pattern: /^Failed to compile\.$/, says: FAILED },
    { role: 'summary', pattern: /^> Build (?:error occurred|failed because of )/, says: FAILED },
    { role: 'summary', pattern: /^(?:⨯ )?Next\.js build worker exited with code: [1-9]/, says: FAILED },
  ],
};
