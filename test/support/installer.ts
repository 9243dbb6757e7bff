import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { shellPaths } from '../../src/app/guard/shell/paths.ts';
import { quoteWord } from '../../src/shell/quote.ts';
import { writeFile } from './scratch.ts';
import { type Result, User } from './user.ts';

/** A user who works in a repository in their home folder. Paths are relative to that folder. */
export class Installer extends User {
  readonly project = join(this.home, 'shop');

  constructor(files: Record<string, string | Buffer> = {}) {
    super();
    mkdirSync(join(this.project, '.git'), { recursive: true });
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    onTestFinished(() => rmSync(shellPaths(this.state).runsFolder, { recursive: true, force: true }));
  }

  inProject(words: string, env?: Record<string, string>): Promise<Result> {
    return this.shell(`cd ${quoteWord(this.project)} && saydid ${words}`, { env });
  }

  read(path: string): string {
    return readFileSync(join(this.home, path), 'utf8');
  }

  write(path: string, content: string | Buffer): void {
    writeFile(join(this.home, path), content);
  }

  /** Every file and folder but saydid's state. */
  snapshot(): Record<string, string> {
    const paths = readdirSync(this.home, { recursive: true, encoding: 'utf8' });
    const entries = paths
      .filter((path) => !path.startsWith('state'))
      .map((path) => [path, statSync(join(this.home, path)).isFile() ? this.read(path) : 'folder']);
    return Object.fromEntries(entries);
  }
}
