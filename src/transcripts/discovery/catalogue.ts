import { type Identity, identify } from '../identify.ts';
import { IS_A_DATABASE } from '../input/records.ts';
import { Refusal, unreadable } from '../input/refusal.ts';
import { listSessions } from '../opencode/database.ts';
import { openCode } from '../opencode/reader.ts';
import type { SourceFile } from '../types.ts';

/** One agent's transcript: a file, or a session in a database. */
export interface Transcript extends Identity {
  file: SourceFile;
}

/** Looks into each file at most once, however many paths lead to it. */
export class Catalogue {
  readonly #contents = new Map<string, Transcript[] | Refusal>();

  async lookInto(file: SourceFile): Promise<Transcript[] | Refusal> {
    const content = this.#contents.get(file.path) ?? (await transcriptsIn(file));
    this.#contents.set(file.path, content);
    return content;
  }

  /** The transcripts among some files, with no word about the rest. */
  async transcriptsAmong(files: Iterable<SourceFile>): Promise<Transcript[]> {
    const contents: Transcript[][] = [];
    for (const file of files) {
      const content = await this.lookInto(file);
      if (!(content instanceof Refusal)) contents.push(content);
    }
    return contents.flat();
  }
}

async function transcriptsIn(file: SourceFile): Promise<Transcript[] | Refusal> {
  try {
    return [{ file, ...(await identify(file)) }];
  } catch (error) {
    const refusal = unreadable(file.path, error);
    return refusal.passedOver.cause === IS_A_DATABASE ? transcriptsInDatabase(file.path) : refusal;
  }
}

function transcriptsInDatabase(path: string): Transcript[] | Refusal {
  try {
    return listSessions(path).map((session) => ({ ...session, reader: openCode }));
  } catch (error) {
    return unreadable(path, error);
  }
}
