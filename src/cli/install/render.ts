import type { FileDifference } from '../../app/install/difference.ts';
import type { Screen, Style } from '../screen.ts';
import { safeLine } from '../text.ts';

const VERBS = { create: 'Create', edit: 'Edit', delete: 'Delete' };
const SIGN_STYLES: Record<string, Style> = { '+': 'green', '-': 'red' };

export function renderFiles(files: readonly FileDifference[], screen: Screen): string[] {
  return files.flatMap(({ file, target, action, lines }) => [
    screen.paint('bold', `${VERBS[action]} ${safeLine(target ? `${file} -> ${target}` : file)}`),
    ...lines.flatMap((line) => {
      const sign = line.charAt(0);
      return screen.hang(`  ${screen.paint(SIGN_STYLES[sign] ?? 'yellow', sign)} `, safeLine(line.slice(1)));
    }),
  ]);
}

/** Nothing, if there are no items. */
export function renderList(heading: string, items: readonly string[], screen: Screen): string[] {
  if (items.length === 0) return [];
  return ['', screen.paint('bold', heading), ...items.flatMap((item) => screen.hang('  - ', safeLine(item)))];
}
