import { describe, expect, test } from 'vitest';
import type { StepInput } from '../../../src/index.ts';
import { blogSteps, CART_GOAL, cartSteps } from '../../monitor/meaning-support.ts';
import { startLoop } from './support.ts';

/** Each has a result of its own, so that they make no cycle. */
const blogWork = (count: number): StepInput[] =>
  blogSteps(count).map((step, at) => ({ ...step, output: `rule ${at}` }));

/** What saydid tells an agent that takes these steps. A text is a message from the user. */
async function adviceFor(script: (StepInput | string)[]): Promise<string[]> {
  const { turn, say } = await startLoop({ goal: CART_GOAL });
  for (const entry of script) await (typeof entry === 'string' ? say(entry) : turn(entry));
  return (await turn()).filter((message) => message.startsWith('saydid:'));
}

describe('an agent that leaves the cart for the blog', () => {
  test('is nudged, and never more, since drift is only a score', async () => {
    const advice = await adviceFor([...cartSteps(8), ...blogWork(24)]);
    expect(advice.length).toBeGreaterThan(1);
    for (const line of advice) expect(line).toMatch(/^saydid: .*what the user asked for\. Check that .* the goal\.$/);
  });

  test('is left alone if the user asked for that, or if it soon comes back', async () => {
    expect(await adviceFor([...cartSteps(8), 'Leave that. Restyle the blog.', ...blogWork(24)])).toEqual([]);
    expect(await adviceFor([...cartSteps(8), ...blogWork(6), ...cartSteps(8)])).toEqual([]);
  });
});

describe('an agent that changes a decision', () => {
  const decide = (decision: string): StepInput => ({
    thought: `<step>${JSON.stringify({ decision_topic: 'money', decision })}</step>`,
    tool: 'read',
    input: `notes on ${decision}`,
    output: 'ok',
  });
  const [cents, floats] = [decide('integer cents'), decide('floating dollars')];

  test('is challenged with both choices, the goal and what it had decided', async () => {
    const [challenge, ...rest] = await adviceFor([cents, ...cartSteps(3), floats]);
    expect(rest).toEqual([]);
    expect(challenge).toContain('decided "integer cents", and this step decides "floating dollars"');
    expect(challenge).toContain(`The goal: ${CART_GOAL}\nYou decided:\n- money: integer cents\n`);
  });

  test('is left alone if the user asked for that, or if a failure came between', async () => {
    const failure = { tool: 'bash', input: 'npm test', output: 'The API takes no integers.', exitCode: 1 };
    expect(await adviceFor([cents, ...cartSteps(3), 'Keep money in floating dollars.', floats])).toEqual([]);
    expect(await adviceFor([cents, ...cartSteps(3), failure, floats])).toEqual([]);
  });
});

test('an agent that installs what the user forbade is challenged, and one that removes it is not', async () => {
  const npm = (verb: string): StepInput => ({ tool: 'bash', input: `npm ${verb} lodash`, output: 'ok' });
  expect(await adviceFor(["Don't use lodash.", npm('install')])).toEqual([expect.stringContaining('The user said')]);
  expect(await adviceFor(["Don't use lodash.", npm('uninstall')])).toEqual([]);
});
