import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { openWatch } from '../../src/app/watch/open.ts';
import type { WatchOptions } from '../../src/app/watch/types.ts';
import { scratchFolder, writeFile } from '../support/scratch.ts';
import type { Reply, Sent, Stage } from './drivers/driver.ts';

/** A model's replies in order, or a model that reacts to what it is sent. */
export type Script = Reply[] | ((sent: Sent[]) => Reply);

export const shell = (command: string, text?: string): Reply => ({
  text,
  calls: [{ tool: 'shell', input: { command } }],
});
export const answer = (text: string): Reply => ({ text });

/** What saydid put into one request. */
export function adviceIn(sent: Sent[]): string[] {
  return sent.filter(({ role, text }) => role === 'user' && text.startsWith('saydid:')).map(({ text }) => text);
}

/** A real watch on a scratch project, whose `node --test` fails until `touch fixed`, and a record of all that happens. */
export async function setStage(script: Script, options: WatchOptions = {}) {
  const cwd = scratchFolder();
  writeFile(
    join(cwd, 'cart.test.cjs'),
    "require('node:test')('adds up', () => require('node:fs').accessSync('fixed'));",
  );
  const errors: unknown[] = [];
  const watch = await openWatch({
    cwd,
    home: scratchFolder(),
    // On a busy machine the monitor may lag, and its advice would then come a call later.
    patienceMs: 20_000,
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(() => watch.close());

  const requests: Sent[][] = [];
  const reply: Stage['reply'] = (sent) => {
    expectCallsToBePaired(sent);
    const index = requests.push(sent) - 1;
    const { calls = [], ...words } = Array.isArray(script) ? script[index] : script(sent);
    return { ...words, calls: calls.map((call, position) => ({ ...call, id: `call-${index}-${position}` })) };
  };
  const lookup = vi.fn(async ({ key }) => {
    if (key === 'missing') throw new Error('No such key.');
    return `The value of ${key}.`;
  });
  const [heard, observed] = [vi.spyOn(watch, 'hear'), vi.spyOn(watch, 'observe')];
  return { watch, reply, lookup, hook: vi.fn(), cwd, requests, errors, heard, observed };
}

/** Providers reject a request in which a call has no result before the next message, or a result has no call. */
function expectCallsToBePaired(sent: Sent[]): void {
  const open = new Set<string | undefined>();
  for (const { role, id } of sent) {
    if (role === 'call') open.add(id);
    else if (role === 'result') expect(open.delete(id)).toBe(true);
    else expect([...open]).toEqual([]);
  }
  expect([...open]).toEqual([]);
}
