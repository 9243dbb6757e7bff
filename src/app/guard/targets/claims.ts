import type { EventOf } from '../../../model/hook.ts';
import type { Target } from '../../config/types.ts';
import type { GuardedSession } from '../session.ts';

/** Puts each claim about a target through the gate. It gives the text to hold the agent with, if any is not allowed. */
export async function checkTargetClaims(
  { message }: EventOf<'stop'>,
  { policy: { config }, notes }: GuardedSession,
): Promise<string | undefined> {
  if (config === undefined) return undefined;
  const text = message.toLowerCase();
  const known = [...config.targets.values()].map((target) => ({ ...target, places: placesOf(target) }));
  if (!known.some(({ name, places }) => [name, ...places].some((word) => text.includes(cueOf(word))))) return undefined;

  const { findTargetClaims } = await import('../../../claims/targets.ts');
  const claims = findTargetClaims(message, known);
  if (claims.length === 0) return undefined;
  const { gateClaims } = await import('./gate.ts');
  return (await gateClaims(claims, config, notes)).join('\n') || undefined;
}

function placesOf({ publish, live }: Target): string[] {
  const written = 'command' in publish ? [] : ['file' in publish ? publish.file.replaceAll('\\', '/') : publish.s3];
  return live ? [...written, live] : written;
}

/** A word that every mention holds: the last of a path, and the first of a name such as `price-list`. */
function cueOf(name: string): string {
  const last =
    name
      .replace(/[?#].*/, '')
      .split('/')
      .findLast(Boolean) ?? '';
  return last.toLowerCase().split(/[-_]/)[0] ?? '';
}
