import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { HookHost, Payload } from '../../../src/hooks/host.ts';
import type { EventOf, HookEvent } from '../../../src/model/hook.ts';
import type { Host } from '../../../src/model/session.ts';

/** What a real host sent to its hooks. Codex's payloads point to the transcripts that were captured with them. */
export function capturedPayloads(host: Host, name: string): Payload[] {
  return readFileSync(`test/fixtures/hooks/${host}/${name}.jsonl`, 'utf8')
    .replaceAll('/home/dev/.codex/sessions/2026/12/25', resolve('test/fixtures/transcripts/codex', name))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export async function eventsOf(host: HookHost, payloads: Payload[]): Promise<HookEvent[]> {
  const events = await Promise.all(payloads.map((payload) => host.read(payload, {})));
  return events.filter((event) => event !== undefined);
}

export function stepsOf(events: HookEvent[]): EventOf<'after_tool'>['steps'] {
  return events.flatMap((event) => (event.type === 'after_tool' ? event.steps : []));
}
