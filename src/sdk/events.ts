import type { StepInput } from '../app/monitor/step.ts';
import type { Part } from './dialect.ts';

/** What a watch is told of. The same event has the same `key` in every copy of a history. */
export type WatchEvent = { key: string; user: string } | { key: string; step: StepInput; media?: object[] };

/** Joins each thought, call and result into a step. Steps come in the order of their results. */
export function* toEvents(parts: Part[]): Generator<WatchEvent> {
  const openCalls = new Map<string, StepInput>();
  const thoughts: string[] = [];

  for (const part of parts) {
    switch (part.type) {
      case 'user':
        yield* asMessage(takeThought(thoughts));
        yield { key: `user ${part.text}`, user: part.text };
        break;
      case 'thought':
        thoughts.push(part.text);
        break;
      case 'call':
        // Of parallel calls only the first has the thought, or the monitor would see it repeated.
        openCalls.set(part.id, { thought: takeThought(thoughts), tool: part.tool, input: part.input });
        break;
      case 'result': {
        const call = openCalls.get(part.id);
        const { output, failed: error, media } = part;
        if (call) yield { key: `call ${part.id}`, step: { ...call, output, error }, media };
        openCalls.delete(part.id);
      }
    }
  }
  yield* asMessage(takeThought(thoughts));
}

function takeThought(thoughts: string[]): string | undefined {
  return thoughts.splice(0).join('\n').trim() || undefined;
}

/** A thought that led to no call is a step of its own. */
function asMessage(thought: string | undefined): WatchEvent[] {
  return thought === undefined ? [] : [{ key: `message ${thought}`, step: { thought } }];
}
