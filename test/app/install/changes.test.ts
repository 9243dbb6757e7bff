import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChanges, type Change } from '../../../src/app/install/changes.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';

test('a file that changed meanwhile is left alone, and the files before it are put back', () => {
  const folder = scratchFolder();
  const files = [writeFile(join(folder, 'a'), 'old'), writeFile(join(folder, 'b'), 'edited')];
  const changes = files.map(
    (file): Change => ({
      file,
      before: 'old',
      after: 'new',
      additions: [],
      recordName: '',
      spareFolders: [],
      notes: [],
    }),
  );
  expect(() => applyChanges(changes)).toThrow(`${files[1]} has changed meanwhile`);
  expect(files.map((file) => readFileSync(file, 'utf8'))).toEqual(['old', 'edited']);
});
