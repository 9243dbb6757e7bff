import { setTimeout as sleep } from 'node:timers/promises';
import { feedbackOn } from '../../gate/feedback.ts';
import { mendsWithTime } from '../../gate/reasons.ts';
import { findTarget } from '../../gate/scope.ts';
import { SaydidError } from '../../model/errors.ts';
import type { GateResult, PublishClaim } from '../../model/gate.ts';
import { parseClaim } from '../config/claim.ts';
import type { Config } from '../config/types.ts';
import type { Project } from '../project.ts';
import { decide } from './decide.ts';
import { recordBaseline } from './done.ts';
import type { Agent, AgentTurn, SuperviseOptions } from './types.ts';

const DEFAULT_ATTEMPTS = 3;
const DEFAULT_RETRY_DELAY_MS = 5000;

/** Runs an agent until the gate allows its work or hands it to a person. */
export async function superviseAgent(project: Project, agent: Agent, options: SuperviseOptions): Promise<GateResult> {
  const { target, attempts = DEFAULT_ATTEMPTS, retryDelayMs = DEFAULT_RETRY_DELAY_MS, signal } = options;
  checkTask(project.config, target, attempts);
  if (target === undefined) await recordBaseline(project);

  const startedAt = new Date();
  let turn: AgentTurn = { attempt: 1 };
  for (;;) {
    signal?.throwIfAborted();
    const answer = await agent(turn);
    const claim = target === undefined ? undefined : claimIn(answer, target);
    const standing = { isLastAttempt: turn.attempt === attempts, startedAt };

    let result = await decide(project, claim, standing);
    // Running the agent again for these could repeat a write that has already happened.
    while (mendsWithTime(result.reason)) {
      await sleep(retryDelayMs, undefined, { signal });
      result = await decide(project, claim, standing);
    }
    if (result.decision === 'allow' || result.decision === 'review') return result;
    turn = { attempt: turn.attempt + 1, feedback: feedbackOn(result), result };
  }
}

/** An agent is not set to work that nothing could allow. */
function checkTask({ done, targets, source }: Config, target: string | undefined, attempts: number): void {
  if (!Number.isInteger(attempts) || attempts < 1) {
    throw new SaydidError('bad_usage', 'attempts must be a whole number above 0.');
  }
  if (target === undefined && done.length === 0) {
    throw new SaydidError('bad_config', `${source} has no "done" checks. Add one, or name a target.`);
  }
  if (target !== undefined && findTarget(target, [...targets.values()]) === undefined) {
    throw new SaydidError('bad_config', `${source} has no target "${target}".`);
  }
}

/** The caller chose the target, so a good receipt for another one is no answer. Nor is text with no claim in it. */
function claimIn(answer: unknown, target: string): PublishClaim {
  try {
    return { ...parseClaim(answer as string | object), target };
  } catch (error) {
    if (error instanceof SaydidError) return { target };
    throw error;
  }
}
