import { type DoctorReport, runDoctor } from '../../app/install/doctor/doctor.ts';
import { HOST_SETUPS } from '../../app/install/hosts/index.ts';
import { groupBy } from '../../model/group.ts';
import { EXIT } from '../exit.ts';
import { type Format, printResult } from '../result.ts';
import type { Screen } from '../screen.ts';
import { plural, safeLine } from '../text.ts';

const STYLES = { ok: 'green', note: 'yellow', problem: 'red' } as const;
const LABEL_WIDTH = 'problem'.length;

export async function doctor(format: Format): Promise<void> {
  const report = await runDoctor(process.cwd());
  await printResult(format, report, (screen) => renderReport(report, screen));
  if (!report.ok) process.exitCode = EXIT.flagged;
}

function renderReport({ checks }: DoctorReport, screen: Screen): string[] {
  const sections = [...groupBy(checks, ({ host }) => host)].flatMap(([host, own]) => [
    screen.paint('bold', host === undefined ? 'saydid' : HOST_SETUPS[host].name),
    ...own.flatMap(({ status, message }) =>
      screen.hang(`  ${screen.paint(STYLES[status], status.padEnd(LABEL_WIDTH))}  `, safeLine(message)),
    ),
    '',
  ]);
  const problems = checks.filter(({ status }) => status === 'problem').length;
  return [...sections, problems === 0 ? 'No problems.' : `${plural(problems, 'problem')}.`];
}
