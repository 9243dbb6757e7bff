import { failsOnErrors, namesFailure, type Reader } from '../reader.ts';

export const pyright: Reader = {
  tool: 'pyright',
  kind: 'typecheck',
  rules: [
    { role: 'body', cue: ' - error: ', pattern: /^(\S+\.pyi?):\d+:\d+ - error: /, says: namesFailure },
    { role: 'summary', pattern: /^(\d+) errors?, \d+ warnings?, \d+ (?:informations?|notes?)$/, says: failsOnErrors },
  ],
};
