import type { AgentStep } from '../../model/monitor.ts';
import { isOnCall, type Moment, matches, matching, momentOf } from './condition.ts';
import type { Condition, Rule } from './types.ts';

export interface RuleState {
  name: string;
  /** The step at which `when` last matched. Absent before that, and once the rule is lifted. */
  since?: number;
  /** Whether it was only the agent's words that matched `when`. */
  isFromWords?: boolean;
  /** Whether `require` has been seen since. */
  isMet?: boolean;
}

export interface Breach {
  rule: Rule;
  kind: 'forbidden' | 'too_early' | 'overdue';
  since: number;
  /** Whether a call shows it. */
  isOnCall: boolean;
}

/** Takes a user's message or an agent's step, updates the rules' states, and gives the rules that it breaks. */
export function applyRules(rules: readonly Rule[], states: RuleState[], step: AgentStep, index: number): Breach[] {
  const moment = momentOf(step);
  const inForce = new Set<string>();
  const breaches: Breach[] = [];
  for (const rule of rules) {
    const state = stateOf(rule, states, index);
    const isLifted = matches(rule.unless, moment);
    if (isLifted) state.since = undefined;
    if (matches(rule.require, moment)) state.isMet = true;
    const isAllowed = othersAllow(rule, inForce);
    const breach = isAllowed ? findBreach(rule, state, moment, index) : undefined;
    if (breach) breaches.push(breach);
    if (!isLifted) trigger(rule, state, moment, index);
    if (isAllowed && state.since !== undefined) inForce.add(rule.name);
  }
  return breaches;
}

/** What the agent said in a discarded step is void. What a call did is not. */
export function discardWords(states: RuleState[], from: number): void {
  for (const state of states) {
    if (state.isFromWords && state.since !== undefined && state.since >= from) state.since = undefined;
  }
}

function stateOf({ name, when }: Rule, states: RuleState[], index: number): RuleState {
  const known = states.find((state) => state.name === name);
  if (known) return known;
  const state = when ? { name } : { name, since: index };
  states.push(state);
  return state;
}

function othersAllow(rule: Rule, inForce: Set<string>): boolean {
  if (rule.while !== undefined && !inForce.has(rule.while)) return false;
  return rule.exceptWhile === undefined || !inForce.has(rule.exceptWhile);
}

function findBreach(rule: Rule, { since, isMet }: RuleState, moment: Moment, index: number): Breach | undefined {
  if (since === undefined) return undefined;
  const breach = (kind: Breach['kind'], shown: Condition[]): Breach => ({
    rule,
    kind,
    since,
    isOnCall: shown.some(isOnCall),
  });
  const forbidden = matching(rule.forbid, moment);
  if (forbidden.length > 0) return breach('forbidden', forbidden);
  if (isMet) return undefined;
  const early = matching(rule.before, moment);
  if (early.length > 0) return breach('too_early', early);
  return rule.within !== undefined && index - since >= rule.within ? breach('overdue', []) : undefined;
}

function trigger(rule: Rule, state: RuleState, moment: Moment, index: number): void {
  const triggers = matching(rule.when, moment);
  // Matching again must not put off a deadline, nor make an old decision one that a roll-back can discard.
  if (triggers.length === 0 || (state.since !== undefined && !state.isMet)) return;
  state.since = index;
  state.isFromWords = !triggers.some((condition) => isOnCall(condition) || condition.user !== undefined);
  state.isMet = matches(rule.require, moment);
}
