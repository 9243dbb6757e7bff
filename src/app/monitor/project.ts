import { sha256 } from '../../signing/keys.ts';
import { projectRoot } from '../config/search.ts';

const PROJECT_DIGEST_LENGTH = 16;

/** Tells apart the projects that share a ledger, by a digest of the settings' folder or the repository's root. */
export function projectOf(cwd: string): string {
  return sha256(projectRoot(cwd)).slice(0, PROJECT_DIGEST_LENGTH);
}
