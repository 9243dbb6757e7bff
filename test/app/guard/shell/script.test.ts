import { expect, test } from 'vitest';
import { unwrapCommand } from '../../../../src/app/guard/shell/wrapping.ts';
import { checksOf } from '../../../../src/results/commands/checks.ts';
import { wordsOfChecks } from '../../../../src/results/commands/mentions.ts';
import { TOOLS } from '../../../../src/results/commands/tools.ts';

test("every check holds one of the words that the shell's first look knows", () => {
  const ofTools = Object.entries(TOOLS).map(([key, { needs = '' }]) => `${key} ${needs.split(' ')[0]}`.trim());
  const others = ['npm t', 'make', './gradlew assemble', 'mvn package', 'pnpm types', 'just ci', 'node a.spec.js'];
  for (const command of [...ofTools, ...others].filter((line) => checksOf(line.split(' ')))) {
    const mentions = wordsOfChecks().filter((word) => (word.length < 4 ? command.split(' ') : command).includes(word));
    expect(mentions, command).not.toEqual([]);
  }
});

test.each([
  ['./run.sh < /dev/null', './run.sh'],
  [`'echo '"'"'a && eval b'"'"' && pwd -P >| c' < /dev/null`, `echo 'a && eval b' && pwd -P >| c`],
  [`'cat <<E\nx\nE'`, 'cat <<E\nx\nE'],
  ['"$changed" < /dev/null', undefined],
  [`'one' 'two'`, undefined],
])("Claude Code's eval %j is unwrapped, or left alone", (words, command) => {
  expect(unwrapCommand('claude-code', `{ :; } && eval ${words} && pwd -P >| /tmp/cwd`)?.command).toBe(command);
});
