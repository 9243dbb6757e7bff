import type { CheckResult } from '../model/gate.ts';
import { check } from './check.ts';

interface Named {
  name: string;
  live?: string;
}

/** The target that a claim means by its name or its live URL. */
export function findTarget<Target extends Named>(claimed: string, targets: readonly Target[]): Target | undefined {
  const url = normalUrl(claimed);
  return targets.find(({ name, live }) => name === claimed || (url !== undefined && normalUrl(live ?? '') === url));
}

export function checkScope(claimed: string, targets: readonly Named[]): CheckResult {
  const names = targets.map(({ name }) => name).join(', ');
  const expected = names === '' ? 'a configured target, of which there is none' : `one of: ${names}`;
  const isInScope = findTarget(claimed, targets) !== undefined;
  return check({ name: 'target', expected, actual: claimed }, isInScope, 'target_out_of_scope');
}

function normalUrl(text: string): string | undefined {
  return URL.canParse(text) ? new URL(text).href : undefined;
}
