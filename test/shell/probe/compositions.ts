import fc from 'fast-check';

const PRELUDES = [
  '',
  'set -e',
  'set -u',
  'set -o pipefail',
  'set -euo pipefail',
  'trap "echo ERR \\$? >>traps" ERR',
  'set -E; trap "echo ERR >>traps" ERR',
  'trap "echo EXIT \\$?" EXIT',
];

const STATE = `echo "$? \${PIPESTATUS[*]} $_ $LINENO"`;
const COMMANDS = [
  'true',
  'false',
  'false last',
  'sh -c "exit 3"',
  'no-such-command',
  'grep gamma words',
  'cd missing',
  '[ -f missing ]',
  'touch made',
  'x=$(false)',
  'x=$(false | cat)',
  '(exit 4)',
  'f',
  STATE,
];

/** Readers take all their input before they print or fail, so that no two stages race. */
const READERS = ['cat', 'head -99', 'grep -c gamma', '{ cat; false; }', 'while read -r line; do false; done'];

const { list } = fc.letrec<{ command: string; list: string }>((tie) => {
  const inner = tie('list');
  const command = tie('command');
  return {
    command: fc.oneof(
      { maxDepth: 3, depthIdentifier: 'script' },
      { weight: 6, arbitrary: fc.constantFrom(...COMMANDS) },
      inner.map((body) => `( ${body} )`),
      inner.map((body) => `{ ${body}; }`),
      inner.map((body) => `for i in 1 2; do ${body}; done`),
      fc.tuple(command, inner).map(([test, body]) => `if ${test}; then ${body}; else false; fi`),
      fc.tuple(command, fc.constantFrom(...READERS)).map(([producer, reader]) => `${producer} | ${reader}`),
    ),
    list: fc
      .tuple(command, fc.array(fc.tuple(fc.constantFrom('; ', '\n', ' && ', ' || '), command), { maxLength: 3 }))
      .map(([first, rest]) => first + rest.flat().join('')),
  };
});

const FUNCTIONS = ['false; echo in', 'false | true', 'sh -c "exit 2" && true', 'false || return 5'];

const script = fc
  .tuple(fc.constantFrom(...PRELUDES), fc.constantFrom(...FUNCTIONS), list, fc.constantFrom('', STATE))
  .map(([prelude, body, main, ending]) => [prelude, `f() { ${body}; }`, main, ending].join('\n'));

/** The same scripts on every run. */
export function composeScripts(count: number, seed: number): string[] {
  return fc.sample(script, { numRuns: count, seed });
}
