import type { Recovery } from '../../model/monitor.ts';
import { withExistingLedger } from '../ledger/open.ts';
import { liveSubject } from './entries.ts';
import { type LiveScope, liveRuns } from './live-runs.ts';
import { isFalseAlarm, type MarkPayload, type Marks, readMarks } from './marks.ts';
import { projectOf } from './project.ts';
import { type SavedRun, savedSubject } from './source.ts';

export interface MarkedRun {
  /** The latest first. */
  marks: [MarkPayload, ...MarkPayload[]];
  measures: number[][];
}

/** What the ledger can teach a calibration. */
export interface Experience {
  /** Those of all projects, since a saved run is the same wherever it is read. */
  marks: Marks;
  /** This project's marked runs whose measures were stored, by subject: live ones, and those of transcripts. */
  stored: Map<string, MarkedRun>;
  /** Without those of false alarms, where there was nothing to recover from. */
  recoveries: Recovery[];
}

export function noExperience(): Experience {
  return { marks: new Map(), stored: new Map(), recoveries: [] };
}

export async function readExperience(scope: LiveScope): Promise<Experience> {
  const experience = noExperience();
  await withExistingLedger(async (ledger) => {
    experience.marks = await readMarks(ledger);
    const project = projectOf(process.cwd());
    for (const [subject, marks] of experience.marks) {
      const [{ measures, project: markedIn }] = marks;
      if (measures && (scope.allProjects || markedIn === project)) experience.stored.set(subject, { marks, measures });
    }
    for await (const run of liveRuns(ledger, scope)) {
      const needed = run.interventions.filter((intervention) => !isFalseAlarm(intervention, run.marks));
      experience.recoveries.push(...needed.flatMap(({ recovery }) => recovery ?? []));
      const marks = experience.marks.get(liveSubject(run.id));
      const measures = run.timeline.map((point) => point.measures);
      if (marks) experience.stored.set(liveSubject(run.id), { marks, measures });
    }
  });
  return experience;
}

/** Spares the digest of the run where nothing was ever marked. */
export function marksOn(run: SavedRun, marks: Marks): MarkedRun['marks'] | undefined {
  return marks.size === 0 ? undefined : marks.get(savedSubject(run));
}
