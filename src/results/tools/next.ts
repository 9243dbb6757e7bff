import { FAILED, PASSED, type Reader } from '../reader.ts';

const ROUTE_LEGEND = /^[○●ƒλ] +\((?:Static|SSG|Dynamic|Server)\) /;

/** "Compiled successfully" comes before the type check and the rendering, so only the table of routes ends a build. */
export const next: Reader = {
  tool: 'next',
  kind: 'build',
  rules: [
    { role: 'body', pattern: /^Creating an optimized production build \.\.\.$/ },
    { role: 'summary', pattern: /^Route \((?:app|pages)\)(?: {2}|$)/, says: PASSED },
    { role: 'detail', pattern: /^Route \(pages\)/, says: PASSED },
    { role: 'detail', pattern: ROUTE_LEGEND, says: PASSED },
    { role: 'summary', pattern: ROUTE_LEGEND, says: PASSED },
    { role: 'summary', pattern: /^Failed to compile\.$/, says: FAILED },
    { role: 'sequel', pattern: /^> Build (?:error occurred|failed because of )/, says: FAILED },
    { role: 'sequel', pattern: /^(?:⨯ )?Next\.js build worker exited with code: [1-9]/, says: FAILED },
  ],
};
