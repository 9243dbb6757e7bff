import type { Flow } from './flow.ts';
import { annotate } from './masks.ts';
import { createContext } from './syntax/context.ts';
import { walkSource } from './syntax/source.ts';
import { walk } from './syntax/walk.ts';
import type { Invocation } from './types.ts';

/**
 * Lists the simple commands of a script in the order in which they would start.
 * Text that is not valid Bash gives its best reading, and none of its statuses are trusted.
 */
export function parseScript(script: string, cwd?: string): Invocation[] {
  const context = createContext(script, cwd, walk);
  const { invocations } = context.reading;
  let flow: Flow;
  try {
    flow = walkSource(script, context);
  } catch {
    // The parser is tolerant, but a transcript is untrusted text: keep the commands that were read.
    return invocations;
  }
  annotate(flow, invocations);
  for (const invocation of invocations) invocation.flow = flow;
  return invocations;
}
