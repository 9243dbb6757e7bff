import { join } from 'node:path';
import { expect, test } from 'vitest';
import { User } from '../support/user.ts';

test.each(['vercel-ai', 'openai-agents', 'langchain', 'plain-loop'])(
  'the %s example sends a false claim back, and accepts the mended work',
  async (name) => {
    const user = new User();
    const { status, stdout, stderr } = await user.run(process.execPath, [
      join(user.packageFolder, `examples/agents/${name}.js`),
    ]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout.split('\n').filter((line) => /^\w/.test(line))).toEqual([
      'prompt   Make the tests pass.',
      'agent    All tests pass.',
      expect.stringMatching(/^prompt {3}saydid: "All tests pass" is contradicted/),
      'agent    I fixed add.mjs. All tests pass.',
      'verdict  accepted, and the gate says allow',
    ]);
  },
);
