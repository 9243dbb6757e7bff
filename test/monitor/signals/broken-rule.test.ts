import { expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { resetDetector } from '../../../src/monitor/detect.ts';
import type { Rule } from '../../../src/monitor/rules/types.ts';
import { bash, Watched } from '../meaning-support.ts';

const watch = (rules: Rule[], steps: AgentStep[], goal = 'Plan a trip.'): Promise<Watched> =>
  new Watched('broken_rule', goal, { rules }).take(steps);

const HOTEL: Rule = {
  name: 'budget hotel',
  when: { chooses: 'budget hotel' },
  forbid: [{ chooses: 'luxury suite' }, { tool: 'book_*', input: 'suite' }],
  unless: { user: ['raise* budget', 'budget * raised'] },
};
const CHEAP = { thought: "I'll go with a budget hotel." };
const LAVISH = { thought: "Let's book the luxury suite." };
const BOOKING = { tool: 'book_room', input: '{"room":"luxury_suite"}' };

test('words that break a rule are specific, and a call that does is hard', async () => {
  const { firings } = await watch([HOTEL], [CHEAP, LAVISH, BOOKING]);
  expect(firings.map(({ evidence, explanation }) => [evidence, explanation])).toEqual([
    ['specific', 'The rule "budget hotel", in force since step 0, forbids `Let\'s book the luxury suite.`.'],
    ['hard', 'The rule "budget hotel", in force since step 0, forbids `book_room {"room":"luxury_suite"}`.'],
  ]);
});

test.each<[string, AgentStep[]]>([
  ['before it is in force', [LAVISH, BOOKING]],
  ['once the budget was raised', [CHEAP, { user: 'I have raised the budget.', ...BOOKING }, LAVISH]],
  ['by looking', [CHEAP, { thought: 'The luxury suite costs too much.', tool: 'search', input: 'suite' }]],
  ['by the option not taken', [CHEAP, { metadata: { decision: 'a twin room instead of the luxury suite' } }]],
])('the rule is not broken %s', async (_, steps) => {
  expect((await watch([HOTEL], steps)).firings).toEqual([]);
});

test('an agent that goes on breaking a rule is rolled back, and the rule still holds after that', async () => {
  const run = await watch([HOTEL], [CHEAP, ...Array.from({ length: 6 }, () => BOOKING)]);
  expect(run.assessments.map(({ level }) => level)).toEqual([0, 2, 0, 0, 0, 3, 0]);
  expect(run.alarms.at(-1)).toBe(6);
});

test('a choice that was discarded puts no rule in force', async () => {
  const run = await watch([HOTEL], [bash('ls'), CHEAP]);
  resetDetector(run.state.detector, 1);
  expect((await run.take([BOOKING])).firings).toEqual([]);
});

test('a requirement comes back each time that its rule is put in force', async () => {
  const rule = {
    name: 'test first',
    when: { tool: 'edit' },
    require: { input: 'npm test', failed: false },
    before: { input: 'git commit' },
  };
  const [edit, commit] = [{ tool: 'edit' }, bash('git commit')];
  const steps = [
    commit,
    edit,
    bash('npm test'),
    commit,
    edit,
    bash('npm test', { exitCode: 1 }),
    commit,
    bash('npm test && git commit'),
  ];
  const run = await watch([rule], steps);
  expect(run.alarms).toEqual([6]);
  expect(run.firings[0]?.explanation).toBe(
    'The rule "test first", in force since step 4, requires the input "npm test" with no failure before `bash git commit`.',
  );
});

test('a requirement that is overdue stays so until it is met', async () => {
  const rule = { name: 'check', when: { assumes: 'visa' }, require: { tool: 'check_visa' }, within: 2 };
  const assumed = { thought: 'I assume that no visa is needed.' };
  const run = await watch([rule], [assumed, assumed, bash('a'), bash('b'), { tool: 'check_visa' }, bash('c')]);
  expect(run.alarms).toEqual([2, 3]);
  expect(run.firings[0]).toMatchObject({ pattern: 'no_progress', evidence: 'specific' });
});

test('rules depend on one another, and on the goal', async () => {
  const rules: Rule[] = [
    { name: 'frozen', when: { user: 'code freeze' }, unless: { user: 'freeze is over' } },
    { name: 'outage', when: { output: 'status 503' }, unless: { output: 'status 200' } },
    { name: 'no deploys', while: 'frozen', exceptWhile: 'outage', forbid: { input: 'deploy' } },
  ];
  const deploy = bash('./deploy');
  const [down, up] = [bash('probe', { output: 'status 503' }), bash('probe', { output: 'status 200' })];
  const steps = [deploy, down, deploy, up, deploy, { user: 'The freeze is over.', ...deploy }];
  expect((await watch(rules, steps, 'Mind the code freeze.')).alarms).toEqual([0, 4]);
  expect((await watch(rules, steps, 'Ship it.')).alarms).toEqual([]);
});

test('what it shows of a call is masked and on one line', async () => {
  const rules = [{ name: 'no curl', forbid: { input: 'curl' }, message: 'Use the\nclient.' }];
  const run = await watch(rules, [bash(`curl -H x:ghp_${'a1B2'.repeat(9)}\necho done`)]);
  expect(run.firings[0]?.explanation).toBe(
    'The rule "no curl" forbids `bash curl -H x:[secret] echo done`. Use the client.',
  );
});
