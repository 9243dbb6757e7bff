import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findDelegatedCgroup } from '../../../src/run/limits/delegation.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';

/** Looks from a process in the cgroup `own`, of which `parent` is laid out as a cgroup of ours. */
function findFrom(own: string, parent: string | undefined, files: Record<string, string> = {}): string | undefined {
  const [proc, mount] = [scratchFolder(), scratchFolder()];
  writeFile(join(proc, 'cgroup'), `4:memory:/old\n0::${own}\n`);
  writeFile(join(proc, 'mountinfo'), `30 23 0:26 / ${mount} rw,nosuid shared:4 - cgroup2 cgroup2 rw\n`);
  writeFile(join(mount, 'cgroup.procs'), '');
  if (parent !== undefined) {
    writeFile(join(mount, parent, 'cgroup.type'), 'domain\n');
    writeFile(join(mount, parent, 'cgroup.procs'), '');
  }
  for (const [name, content] of Object.entries(files)) writeFile(join(mount, own, name), content);
  return findDelegatedCgroup(proc)?.slice(mount.length);
}

test("finds the service that holds this process's subgroup", () => {
  expect(findFrom('/app.slice/ci.service/main', '/app.slice/ci.service', { 'memory.max': 'max\n' })).toBe(
    '/app.slice/ci.service',
  );
});

test("leaves alone systemd's slices and the top of the machine", () => {
  expect(findFrom('/app.slice/terminal.scope', '/app.slice')).toBeUndefined();
  expect(findFrom('/init.scope', undefined)).toBeUndefined();
  expect(findFrom('/', '/')).toBeUndefined();
});

test('does not step outside a limit on this process', () => {
  expect(findFrom('/docker/abc', '/docker', { 'memory.max': '1048576\n' })).toBeUndefined();
});

test('finds none without cgroup v2', () => {
  expect(findDelegatedCgroup(scratchFolder())).toBeUndefined();
});
