import type { Assessment } from '../../model/monitor.ts';
import type { Screen } from '../screen.ts';

const BARS = '▁▂▃▄▅▆▇█';
const INDENT = '  ';
const MAX_COLUMNS = 72;

/**
 * A run's risk from 0 to 1, over a line that has the level under each intervention. Where a column stands for several
 * steps it shows their highest, so that no peak is lost.
 */
export function renderTimeline(steps: readonly Pick<Assessment, 'risk' | 'level'>[], screen: Screen): string[] {
  const width = Math.min(steps.length, roomOn(screen));
  const columns = Array.from({ length: width }, () => ({ risk: 0, level: 0 }));
  for (const [index, { risk, level }] of steps.entries()) {
    const column = columns[Math.floor((index * width) / steps.length)];
    if (column) Object.assign(column, { risk: Math.max(column.risk, risk), level: Math.max(column.level, level) });
  }

  const bars = columns.map(({ risk }) => BARS[Math.min(Math.floor(risk * BARS.length), BARS.length - 1)]).join('');
  const levels = columns.map(({ level }) => level || ' ').join('');
  return [bars, levels.trimEnd()].filter((line) => line !== '').map((line) => INDENT + line);
}

function roomOn(screen: Screen): number {
  let room = MAX_COLUMNS;
  while (room > 1 && !screen.fits(INDENT + '-'.repeat(room))) room -= 1;
  return room;
}
