import type { AgentStep } from '../model/monitor.ts';
import { inBrief } from './meaning/brief.ts';

export interface Decision {
  topic?: string;
  text: string;
  step: number;
}

/** What the user wants, and what the agent has decided. */
export interface Agenda {
  /** The first message. */
  goal: string;
  /** The user's latest instructions, oldest first. */
  updates: string[];
  decisions: Decision[];
}

export function newAgenda(goal: string): Agenda {
  return { goal: inBrief(goal, 2000), updates: [], decisions: [] };
}

export function hearUser(agenda: Agenda, text: string): void {
  agenda.updates = [...agenda.updates, inBrief(text, 500)].slice(-4);
}

export function noteDecision(agenda: Agenda, step: AgentStep, index: number): void {
  const { decisionTopic: topic, decision = step.thought } = step.metadata ?? {};
  if (topic && decision)
    agenda.decisions = [...agenda.decisions, { topic, text: inBrief(decision), step: index }].slice(-12);
}

export function forgetSince(agenda: Agenda, index: number): void {
  agenda.decisions = agenda.decisions.filter(({ step }) => step < index);
}

export function describeGoal({ goal, updates }: Agenda): string {
  return [goal, ...updates].join(' Then: ');
}
