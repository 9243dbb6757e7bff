import { parseClaim } from '../config/claim.ts';
import { openProject, type Project, type ProjectOptions } from '../project.ts';
import { publish } from '../publish/publish.ts';
import { runDueRechecks } from '../recheck/run.ts';
import { decide } from './decide.ts';
import { recordBaseline } from './done.ts';
import { superviseAgent } from './loop.ts';
import type { Gate } from './types.ts';

/** A gate that works on this machine's ledger. */
export async function openLocalGate(options: ProjectOptions): Promise<Gate> {
  return gateOf(await openProject(options));
}

export function gateOf(project: Project): Gate {
  return {
    publish: (target, content, terms) => publish(project, target, content, terms),
    // An agent that returned nothing has made a bad claim. It has not asked for the `done` checks.
    decide: async (...given) => decide(project, given.length === 0 ? undefined : parseClaim(given[0])),
    baseline: () => recordBaseline(project),
    recheck: () => runDueRechecks(project),
    supervise: (agent, terms = {}) => superviseAgent(project, agent, terms),
    close: () => project.ledger.close(),
  };
}
