import * as z from 'zod';
import type { KeyAction, Rule } from '../../monitor/rules/types.ts';

/** The limits bound the time that a step takes, and the size of a run's state. */
const MAX_RULES = 100;
const MAX_NAME_LENGTH = 150;
const MAX_PHRASE_LENGTH = 200;

const nameSchema = z.string().min(1).max(MAX_NAME_LENGTH, `Keep a name to ${MAX_NAME_LENGTH} characters.`);
const phraseSchema = z
  .string()
  .regex(/\S/, 'This is empty. Write the words to find.')
  .regex(/^[^\n]*$/, 'Keep a phrase on one line. For several, write a list.')
  .max(MAX_PHRASE_LENGTH, `Keep a phrase to ${MAX_PHRASE_LENGTH} characters.`)
  .refine(
    (phrase) => !/\.\*|\\[bdsw]/.test(phrase),
    'A phrase is no regular expression. Write words, with * for any text.',
  );
const phrasesSchema = z
  .union([phraseSchema, z.array(phraseSchema).min(1)])
  .meta({ id: 'phrases', description: 'Words to find, in any case, with * for any text. Of a list, one is enough.' });

const conditionSchema = z
  .strictObject({
    topic: phrasesSchema.optional().describe('The declared decision_topic, or else the thought.'),
    chooses: phrasesSchema.optional().describe('What the agent says that it chose.'),
    says: phrasesSchema.optional().describe('Anywhere in the thought.'),
    assumes: phrasesSchema.optional().describe('A declared or stated assumption.'),
    tool: phrasesSchema.optional().describe("The tool's whole name."),
    input: phrasesSchema.optional().describe("The call's arguments."),
    output: phrasesSchema.optional().describe("The call's result."),
    failed: z.boolean().optional().describe('Whether the call failed.'),
    user: phrasesSchema.optional().describe('A message of the user, the goal included.'),
  })
  .refine((condition) => Object.keys(condition).length > 0, 'Say what to look for, such as { chooses: budget hotel }.')
  .refine(
    (condition) => condition.user === undefined || Object.keys(condition).length === 1,
    "user goes with no other key, since a user's message is no step. Write two rules, and join them with while.",
  )
  .meta({ id: 'condition', description: 'What a step must show. Every key must match.' });
const conditionsSchema = z.union([conditionSchema, z.array(conditionSchema).min(1)]);
const deedsSchema = conditionsSchema.refine(
  (conditions) => [conditions].flat().every(({ user }) => user === undefined),
  'This is about what the agent does, so it cannot have user.',
);
const stepCountSchema = z.int().min(1);

const ruleSchema = z
  .strictObject({
    name: nameSchema.describe('Shown to the agent, and used by other rules.'),
    when: conditionsSchema.optional().describe('Puts the rule in force. Without it, it is in force from the start.'),
    unless: conditionsSchema.optional().describe('Lifts the rule, until when matches again.'),
    while: nameSchema.optional().describe('A rule above this one, which must be in force.'),
    exceptWhile: nameSchema.optional().describe('A rule above this one, which must not be in force.'),
    forbid: deedsSchema.optional().describe('What breaks the rule.'),
    require: conditionsSchema.optional().describe('What must be seen, before something else or within some steps.'),
    before: deedsSchema.optional().describe('What may not happen until require is seen.'),
    within: stepCountSchema.optional().describe('How many steps may pass until require is seen.'),
    message: z.string().optional().describe('Added to what the agent is told.'),
  })
  .refine(
    ({ require, before, within }) => (require === undefined) === (before === undefined && within === undefined),
    'require goes together with before or within. Write both, or neither.',
  );

export const rulesSchema: z.ZodType<Rule[]> = z
  .array(ruleSchema)
  .max(MAX_RULES, `Keep to ${MAX_RULES} rules.`)
  .superRefine(checkNames)
  .superRefine(checkDependencies);

export const keyActionsSchema: z.ZodType<KeyAction[]> = z
  .array(
    z.strictObject({
      name: nameSchema.describe('Shown to the agent.'),
      match: deedsSchema.describe('The step that does it. A call that fails does not count.'),
      within: stepCountSchema
        .optional()
        .describe('Steps that may pass with no key action while it is next. Default 20.'),
    }),
  )
  .max(MAX_RULES, `Keep to ${MAX_RULES} key actions.`)
  .superRefine(checkNames);

function checkNames(items: { name: string }[], context: z.RefinementCtx): void {
  for (const [index, { name }] of items.entries()) {
    if (items.findIndex((item) => item.name === name) === index) continue;
    context.addIssue({ code: 'custom', path: [index, 'name'], message: 'This name is taken. Give each its own.' });
  }
}

/** A rule can name only those above it, so the network has no cycle. */
function checkDependencies(rules: Rule[], context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  const named = new Set(rules.flatMap((rule) => [rule.while, rule.exceptWhile]));
  for (const [index, rule] of rules.entries()) {
    const above = rules.slice(0, index).map(({ name }) => name);
    for (const key of ['while', 'exceptWhile'] as const) {
      if (rule[key] === undefined || above.includes(rule[key])) continue;
      refuse([index, key], 'No rule above this one has that name. Check the name, or move that rule up.');
    }
    if (rule.forbid || rule.require || named.has(rule.name)) continue;
    refuse([index], 'This rule does nothing. Give it forbid or require, or name it in the while of another.');
  }
}
