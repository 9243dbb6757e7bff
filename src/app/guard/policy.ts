import type { Mode } from '../../model/hook.ts';

/** What a hook may use of a project's settings. */
export interface Policy {
  state: 'none' | 'unaccepted' | 'accepted';
  /** The `saydid.yaml` that was found. */
  file?: string;
  /** Only once the user has accepted the file as it is now. */
  config?: { hooks: { mode?: Mode } };
}

export function findPolicy(_cwd: string): Policy {
  return { state: 'none' };
}
