import { withProject } from '../../app/project.ts';
import { publishFile } from '../../app/publish/publish.ts';
import { EXIT } from '../exit.ts';
import { type Format, printResult } from '../result.ts';
import { renderPublishResult } from './render.ts';

interface PublishFlags extends Format {
  key?: string;
  expect?: string;
  config?: string;
}

export async function runPublish(target: string, file: string, flags: PublishFlags): Promise<void> {
  const { key, expect, config } = flags;
  const options = { key, expectedSha256: expect === 'none' ? null : expect };
  const result = await withProject({ config }, (project) => publishFile(project, target, file, options));
  await printResult(flags, result, (screen) => renderPublishResult(result, config, screen));
  process.exitCode = result.published ? EXIT.ok : EXIT.flagged;
}
