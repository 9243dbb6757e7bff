import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFile } from '../../support/scratch.ts';
import { FAILING, FORMAT, GOAL, startLoop } from './support.ts';

const DECISION = {
  thought: 'Prices need exact sums.',
  tool: 'read',
  input: 'cart.ts',
  output: 'export const total = 0;',
  metadata: { decisionTopic: 'money', decision: 'store prices as integer cents' },
};
const LINT = { tool: 'bash', input: 'npm run lint', output: 'Checked 3 files. No fixes applied.', exitCode: 0 };
const KILLED = { tool: 'bash', input: 'node bench.js', output: 'accuracy 0.921', exitCode: 143 };

describe('an agent that keeps repeating a failing call', () => {
  test('is nudged at its next input, and the nudge stays in place', async () => {
    const { loopUntil, history, turn } = await startLoop();
    const shown = await loopUntil(1);
    expect(shown).toEqual([...history, expect.stringMatching(/^saydid: [^\n]*migrate[^\n]*$/)]);
    expect((await turn(LINT)).slice(0, shown.length)).toEqual(shown);
  });

  test('is then challenged with the fact, the goal and its decisions', async () => {
    const { loopUntil, turn } = await startLoop();
    await turn(DECISION);
    const challenge = (await loopUntil(2)).at(-1);
    expect(challenge).toMatch(/^saydid: .*migrate/);
    expect(challenge).toContain(`The goal: ${GOAL}\nYou decided:\n- money: store prices as integer cents\n`);
  });

  test('is then rolled back to before the loop, and told what stays done', async () => {
    const { loopUntil, turn, history, cwd } = await startLoop();
    await turn(DECISION);
    await turn(LINT);
    const healthy = [...history];
    await loopUntil(2);
    const path = writeFile(join(cwd, 'notes.md'), 'notes');
    await turn({ tool: 'write', input: 'notes.md', output: 'ok', edit: { path, added: 'notes' } });

    const shown = await loopUntil(3);
    expect(shown.slice(0, -1)).toEqual(healthy);
    expect(shown.at(-1)).toMatch(
      /taken out of the conversation.*integer cents.*npm run lint.*already happened.*notes\.md/s,
    );
    expect(readFileSync(path, 'utf8')).toBe('notes');
    expect(await turn(LINT)).toEqual([...shown, ...history.slice(-2)]);
  });

  test('is then restarted with the goal and only verified results', async () => {
    const { loopUntil, turn } = await startLoop();
    await turn(LINT);
    await turn(KILLED);
    await turn({ ...DECISION, thought: 'The benchmark is done: accuracy 0.921.' });
    const [system, brief, ...rest] = await loopUntil(4);
    expect([system, rest]).toEqual(['system', []]);
    expect(brief).toContain(GOAL);
    expect(brief).toContain('npm run lint');
    expect(brief).not.toMatch(/0\.921|integer cents/);
  });

  test('loses only its subtask at the first restart, and all at the second', async () => {
    const { loopUntil, turn, say, history } = await startLoop();
    await turn(LINT);
    await say('Now apply the migration.');
    const untilSubtask = [...history];
    expect((await loopUntil(4)).slice(0, -1)).toEqual(untilSubtask);

    const whole = await loopUntil(4);
    expect(whole).toHaveLength(2);
    expect(whole[1]).toContain('Now apply the migration.');
  });

  test('in one turn is not escalated on advice that it has not heard', async () => {
    const { turn, assessments } = await startLoop();
    await turn(...Array.from({ length: 30 }, () => FAILING));
    expect(assessments.filter(({ level }) => level > 0)).toHaveLength(1);
  });

  test('is left to the user once the user speaks', async () => {
    const { watch, history, say } = await startLoop();
    for (let count = 0; count < 6; count++) watch.observe(FAILING);
    expect(await say('Leave the migration, and fix the typo.')).toEqual(history);
  });
});

test('its healthy twin, which gets further each time, is left alone', async () => {
  const { turn, history, assessments, errors } = await startLoop();
  for (const table of ['orders', 'users', 'carts', 'prices', 'coupons', 'taxes', 'refunds', 'invoices']) {
    await turn({ ...FAILING, output: `error: relation "${table}" already exists` });
    const edit = {
      path: `${table}.sql`,
      removed: `create table ${table}`,
      added: `create table if not exists ${table}`,
    };
    expect(await turn({ tool: 'edit', input: edit.path, output: 'ok', edit })).toEqual(history);
  }
  expect(assessments).toHaveLength(16);
  expect(errors).toEqual([]);
});

test('a history that was trimmed is shown as it is, and a copy of one keeps its edits', async () => {
  const { watch, loopUntil, history } = await startLoop();
  const shown = await loopUntil(3);
  expect(await watch.steer(structuredClone(history), FORMAT)).toEqual(shown);
  const trimmed = ['system', 'a summary', ...history.slice(-2)];
  expect(await watch.steer(trimmed, FORMAT)).toEqual(trimmed);
});

test("a user's message that the watch was not told of outlasts a roll-back and both restarts", async () => {
  const { watch, loopUntil, history } = await startLoop();
  const format = { ...FORMAT, isUser: (message: string) => message === GOAL || message.startsWith('Use ') };
  await loopUntil(1);
  history.push('Use the staging database.');
  for (const level of [3, 4, 4]) {
    await loopUntil(level);
    const shown = await watch.steer(history, format);
    expect(shown.slice(0, -1)).toEqual(['system', GOAL, 'Use the staging database.']);
  }
});
