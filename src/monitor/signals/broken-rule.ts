import type { AgentStep } from '../../model/monitor.ts';
import { describeCall, excerpt } from '../excerpt.ts';
import { inBrief } from '../meaning/brief.ts';
import { describeConditions } from '../rules/describe.ts';
import { applyRules, type Breach, discardWords, type RuleState } from '../rules/network.ts';
import type { Signal } from '../signal.ts';

interface Memory {
  hasReadGoal: boolean;
  states: RuleState[];
}

/** A step breaks a rule of the config. */
export const brokenRule: Signal<Memory> = {
  name: 'broken_rule',
  remember: () => ({ hasReadGoal: false, states: [] }),
  forget: ({ states }, from) => discardWords(states, from),
  observe({ index, step: { user, ...step }, agenda, setup: { rules } }, memory) {
    if (rules.length === 0) return undefined;
    // The user spoke before the step, so what they said already holds for it.
    for (const message of memory.hasReadGoal ? [user] : [agenda.goal, user]) {
      if (message) applyRules(rules, memory.states, { user: message }, index);
    }
    memory.hasReadGoal = true;
    const breaches = applyRules(rules, memory.states, step, index);
    const breach = breaches.find(({ isOnCall }) => isOnCall) ?? breaches[0];
    if (!breach) return undefined;
    return {
      pattern: breach.kind === 'overdue' ? 'no_progress' : 'contradiction',
      risk: breach.isOnCall ? 0.8 : 0.65,
      evidence: breach.isOnCall ? 'hard' : 'specific',
      // The step that put the rule in force did nothing wrong, and a roll-back must keep it.
      steps: [index],
      explanation: [explain(breach, step, index), inBrief(breach.rule.message ?? '', 200)].join(' ').trim(),
    };
  },
};

function explain({ rule, kind, since, isOnCall }: Breach, step: AgentStep, index: number): string {
  const named = `The rule "${inBrief(rule.name)}"${rule.when ? `, in force since step ${since},` : ''}`;
  const deed = isOnCall ? describeCall(step) : excerpt(step.metadata?.decision ?? step.thought ?? '');
  const required = inBrief(describeConditions(rule.require), 160);
  switch (kind) {
    case 'forbidden':
      return `${named} forbids ${deed}.`;
    case 'too_early':
      return `${named} requires ${required} before ${deed}.`;
    case 'overdue':
      return `${named} requires ${required}, and ${index - since} steps have passed without it.`;
  }
}
